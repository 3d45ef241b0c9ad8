#include "play/specials/teleports.hpp"

#include <algorithm>

#include "doom/map/ids.hpp"
#include "doom/map/sector_lookup.hpp"
#include "play/rules/things.hpp"

namespace sectorkit::play {
namespace {

bool is_destination(const doom::Level& level, const doom::Thing& thing) {
  return thing.type == 14 ||
         (level.has_hexen_specials() && (thing.type == 9043 || thing.type == 9044));
}

/// As `Destination::skills`.
unsigned single_player_skills(const doom::Level& level, const doom::Thing& thing) {
  unsigned skills = 0;
  for (const std::uint32_t skill : skills_in(all_five_skills)) {
    if (appears_on(level, thing, static_cast<int>(skill))) skills |= 1U << (skill - 1);
  }
  return skills;
}

}  // namespace

std::vector<std::uint32_t> skills_in(unsigned bits) {
  std::vector<std::uint32_t> skills;
  for (std::uint32_t bit = 0; all_five_skills >> bit != 0; ++bit) {
    if ((bits >> bit & 1U) != 0) skills.push_back(bit + 1);
  }
  return skills;
}

Teleports::Teleports(const Machinery& machinery, const Locator& locate) : machinery_(machinery) {
  const doom::Level& level = machinery.level();
  std::vector<std::uint32_t> things;
  std::vector<geometry::Point> places;
  for (std::uint32_t i = 0; i < level.things.size(); ++i) {
    if (level.things[i].id == 0 && !is_destination(level, level.things[i])) continue;
    things.push_back(i);
    places.push_back(level.things[i].at);
  }
  const std::vector<std::uint32_t> sectors =
      locate ? locate(places) : doom::sectors_at(level, places);
  for (std::size_t i = 0; i < things.size(); ++i) {
    const doom::Thing& thing = level.things[things[i]];
    const Destination destination{.thing = things[i],
                                  .sector = sectors[i],
                                  .at = thing.at,
                                  .skills = single_player_skills(level, thing)};
    if (is_destination(level, thing)) by_sector_[sectors[i]].push_back(destination);
    if (thing.id != 0) by_id_[thing.id].push_back(destination);
  }

  if (std::ranges::none_of(machinery.triggers(), &Action::to_line, &Trigger::action)) return;
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    if (level.linedefs[i].back == no_index) continue;
    for (const int tag : doom::ids_of(level, level.linedefs[i])) lines_by_tag_[tag].push_back(i);
  }
}

std::vector<Destination> Teleports::destinations_of(const Trigger& trigger) const {
  const Action& action = trigger.action;
  if (action.kind != Kind::teleport || action.needs > machinery_.rules().engine) return {};
  if (action.to_line) return by_line_tag(trigger);
  if (!action.has_arguments) return by_sector_tag(action.tag);

  constexpr int teleport_without_fog = 71;
  const doom::Level& level = machinery_.level();
  const std::array<int, 5>& args = trigger.source == Trigger::Source::thing
                                       ? level.things[trigger.index].args
                                       : level.linedefs[trigger.index].args;
  // Hexen itself takes no tag.
  const int tag = machinery_.rules().engine != Engine::zdoom ? 0
                  : action.special == teleport_without_fog   ? args[2]
                                                             : args[1];
  if (args[0] != 0) return by_thing_id(args[0], tag);
  return tag == 0 ? std::vector<Destination>() : by_sector_tag(tag);
}

std::vector<Destination> Teleports::by_sector_tag(int tag) const {
  std::vector<Destination> found;
  unsigned served = 0;
  for (const std::uint32_t sector : machinery_.tagged(tag)) {
    const auto inside = by_sector_.find(sector);
    if (inside == by_sector_.end()) continue;
    for (const Destination& destination : inside->second) {
      found.push_back(destination);
      served |= destination.skills;
      if (served == all_five_skills) return found;
    }
  }
  return found;
}

std::vector<Destination> Teleports::by_thing_id(int id, int tag) const {
  const auto named = by_id_.find(id);
  if (named == by_id_.end()) return {};
  if (machinery_.rules().engine != Engine::zdoom) return named->second;
  const doom::Level& level = machinery_.level();
  std::vector<Destination> found = named->second;
  std::erase_if(found, [&](const Destination& each) {
    return !is_destination(level, level.things[each.thing]) ||
           (tag != 0 && !std::ranges::binary_search(machinery_.tagged(tag), each.sector));
  });
  if (!found.empty() || tag != 0) return found;
  // For Hexen's sake ZDoom falls back on a map spot with the id, and then on another thing.
  const auto spot = std::ranges::find_if(named->second, [&](const Destination& each) {
    return level.things[each.thing].type == 9001 || level.things[each.thing].type == 9013;
  });
  return {spot == named->second.end() ? named->second[0] : *spot};
}

std::vector<Destination> Teleports::by_line_tag(const Trigger& trigger) const {
  const auto tagged = lines_by_tag_.find(trigger.action.tag);
  if (tagged == lines_by_tag_.end()) return {};
  const doom::Level& level = machinery_.level();
  for (const std::uint32_t line : tagged->second) {
    if (trigger.source == Trigger::Source::line && line == trigger.index) continue;
    const geometry::Segment ends = level.segment_of(level.linedefs[line]);
    return {{.line = line, .at = {(ends.from.x + ends.to.x) / 2, (ends.from.y + ends.to.y) / 2}}};
  }
  return {};
}

}  // namespace sectorkit::play
