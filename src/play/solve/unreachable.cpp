#include "play/solve/faults.hpp"
#include "play/solve/generous.hpp"

namespace sectorkit::solve {
namespace {

std::vector<Unreachable::BlockedUse> find_blocked_uses(const Course& course,
                                                       const GenerousReach& reach) {
  std::vector<Unreachable::BlockedUse> uses;
  for (std::uint32_t i = 0; i < course.lines.size(); ++i) {
    const Line& line = course.lines[i];
    if (!line.is_fired_by(play::Activation::use) || reach.has_fired(*line.trigger)) continue;
    const std::uint32_t shield = reach.shield_of(i);
    if (shield == no_index) continue;
    // Nothing is lost behind a line that does the same when it is used.
    const Trigger* other = course.lines[shield].trigger;
    const bool is_twin = other != nullptr && other->action.activation == play::Activation::use &&
                         std::ranges::equal(course.machinery.sectors_of(*other),
                                            course.machinery.sectors_of(*line.trigger));
    if (!is_twin) uses.push_back({i, shield});
  }
  return uses;
}

}  // namespace

Unreachable find_unreachable(const Course& course) {
  if (!course.doubt.empty() || course.start == no_index) return {};
  try {
    const Terrain terrain(course);
    Budget budget(Budget::of_a_search);
    GenerousReach reach(terrain, LevelState(course), course.actors[course.start].at, budget);
    if (reach.is_empty()) return {};
    // A door is no less blocked because a monster may happen to open it.
    reach.spread(course.dolls.empty() ? Help::deaths : Help::dolls);
    Unreachable found{.uses = find_blocked_uses(course, reach)};
    reach.spread(Help::dolls);
    found.exit = has_exit(course, {}) && !reach.reaches({});
    for (const Actor& actor : course.actors) {
      const bool is_key = actor.kind.role == play::ThingRole::key;
      if (actor.kind.name.empty() || (is_key && reach.keys().has(actor.kind.key))) continue;
      if (!reach.touches(actor)) (is_key ? found.keys : found.items).push_back(actor.thing);
    }
    for (std::uint32_t i = 0; i < course.level.things.size(); ++i) {
      play::Keys keys = reach.keys();
      keys.add(play::kind_of_thing(course.machinery.rules().game, course.level.things[i].type).key);
      const auto would_open = [&](const Line& line) {
        return line.trigger != nullptr && !reach.keys().open(line.trigger->action) &&
               keys.open(line.trigger->action) && reach.gets_to(line.trigger->index);
      };
      const auto is_there = [&](int skill) {
        return play::appears_on(course.level, course.level.things[i], skill);
      };
      if (keys != reach.keys() && !is_there(course.skill) &&
          std::ranges::any_of(std::array{1, 3, 4}, is_there) &&
          std::ranges::any_of(course.lines, would_open))
        found.keys.push_back(i);
    }
    for (std::uint32_t i = 0; i < course.level.sectors.size(); ++i) {
      if (course.is_secret(course.level.sectors[i].special) && !reach.stands_in(i))
        found.secrets.push_back(i);
    }
    return found;
  } catch (const TooLarge&) {
    return {};
  }
}

}  // namespace sectorkit::solve
