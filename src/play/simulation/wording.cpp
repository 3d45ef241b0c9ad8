#include "play/simulation/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"
#include "play/simulation/listing.hpp"

namespace sectorkit::play {
namespace {

std::string_view name_of(Height height) {
  // clang-format off
  switch (height) {
    case Height::floor: return "the floor";
    case Height::ceiling: return "the ceiling";
    case Height::lowest_floor: return "the lowest neighbouring floor";
    case Height::highest_floor:
    case Height::highest_floor_or_own: return "the highest neighbouring floor";
    case Height::turbo_floor: return "8 above the highest neighbouring floor";
    case Height::next_higher_floor: return "the next higher floor";
    case Height::next_lower_floor: return "the next lower floor";
    case Height::lowest_ceiling:
    case Height::lowest_ceiling_or_own:
    case Height::lowest_ceiling_or_floor: return "the lowest neighbouring ceiling";
    case Height::highest_ceiling: return "the highest neighbouring ceiling";
    case Height::next_higher_ceiling: return "the next higher ceiling";
    case Height::next_lower_ceiling: return "the next lower ceiling";
    case Height::front_floor: return "the floor in front of the line";
    case Height::middle: return "the middle";
    default: return "a height that is not simulated";
  }
  // clang-format on
}

std::string describe(Goal goal) {
  if (goal.offset == 0) return std::string(name_of(goal.height));
  return fmt::format("{} {} {}", std::abs(goal.offset), goal.offset > 0 ? "above" : "below",
                     name_of(goal.height));
}

std::string describe(const Move& move, Plane plane) {
  const std::string subject = fmt::format("{}{}", name_of(plane),
                                          move.direction == 0  ? ""
                                          : move.direction > 0 ? " up"
                                                               : " down");
  const Goal goal = move.to;
  if (goal.height == Height::start) return fmt::format("{} by {}", subject, std::abs(goal.offset));
  if (goal.height == Height::zero) return fmt::format("{} to {}", subject, goal.offset);
  if (goal.height == Height::by_texture) {
    return fmt::format("{} by the shortest {} texture", subject,
                       plane == Plane::floor ? "lower" : "upper");
  }
  return fmt::format("{} to {}", subject, describe(goal));
}

std::string describe_moves(const Action& action) {
  if (action.kind == Kind::donut) return "donut: pillar and ring go to the floor outside the ring";
  if (action.kind == Kind::stairs) {
    return fmt::format("stairs {} in steps of {}{}", action.floor.direction > 0 ? "up" : "down",
                       std::abs(action.floor.to.offset),
                       action.chain == Chain::any_flat ? ", whatever the flats" : "");
  }
  if (action.kind == Kind::elevator)
    return "elevator: " + describe(action.floor, Plane::floor) + ", and the ceiling with it";
  std::string text;
  if (action.kind == Kind::door && !action.floor) {
    const bool opens = action.ceiling.direction > 0;
    text = opens ? "door opens" : "door closes";
    if (action.cycle == Cycle::one_way) return text + " and stays";
    return fmt::format("{}, waits {}, {}", text, counted(action.wait, "tic"),
                       opens ? "closes" : "reopens");
  }
  if (action.kind != Kind::floor && action.kind != Kind::ceiling)
    text = fmt::format("{}: ", name_of(action.kind));
  if (action.ceiling) text += describe(action.ceiling, Plane::ceiling);
  if (action.floor && action.floor_part == FloorPart::always) {
    text += (action.ceiling ? ", " : "") + describe(action.floor, Plane::floor);
  }
  if (action.cycle == Cycle::returns)
    text += fmt::format(", waits {}, returns", counted(action.wait, "tic"));
  if (action.cycle == Cycle::perpetual) {
    text += action.kind != Kind::lift
                ? " and back, for ever"
                : fmt::format(" and up to {}, for ever, waiting {} at each end",
                              describe(action.floor.back), counted(action.wait, "tic"));
  }
  if (action.cycle == Cycle::toggles) text += ", and back on the next use";
  if (action.crushes && action.kind != Kind::crusher) text += ", crushing";
  return text;
}

std::string describe_light(const Action& action) {
  if (action.light == Light::value) return fmt::format("light to {}", action.light_value);
  if (action.light == Light::raise) return fmt::format("light by {:+}", action.light_value);
  if (action.light == Light::blink) return "light starts blinking";
  return fmt::format("light to the {} neighbour's",
                     action.light == Light::brightest ? "brightest" : "darkest");
}

std::string describe(const Action& action, const Motion& motion) {
  constexpr std::string_view roles[] = {"sector", "then sector", "ring, sector"};
  const bool is_pillar = action.kind == Kind::donut && motion.role == Motion::Role::tagged;
  std::string text =
      fmt::format("{} {}: {} ", is_pillar ? "pillar, sector" : roles[static_cast<int>(motion.role)],
                  motion.sector, name_of(motion.plane));
  if (motion.from == motion.to && motion.back.value_or(motion.to) == motion.to) {
    return text + fmt::format("stays at {}", motion.from);
  }
  text += fmt::format("{} -> {}", motion.from, motion.to);
  if (motion.back) text += fmt::format(" -> {}", *motion.back);
  if (motion.jumps()) {
    text += ", at once: the goal is on the wrong side";
  } else if (motion.speed == at_once) {
    text += ", at once";
  } else if (action.cycle == Cycle::perpetual) {
    text += fmt::format(", speed {}, period {}", motion.speed,
                        counted(motion.period(action.wait), "tic"));
  } else {
    text += fmt::format(", speed {}, {}", motion.speed, counted(motion.tics(), "tic"));
  }
  if (is_pillar && motion.model != no_index) text += fmt::format(", model sector {}", motion.model);
  return text;
}

std::string describe(const Action& action, const FlatChange& change) {
  const bool is_cleared = action.change == Change::flat_and_zero;
  return fmt::format(
      "sector {}: {} flat {}{} from model sector {}{}{}", change.sector, name_of(change.plane),
      change.flat,
      change.special && !is_cleared ? fmt::format(" and special {}", *change.special) : "",
      change.model, is_cleared ? ", special cleared" : "",
      action.changes_on_arrival ? ", on arrival" : "");
}

/// Doom's fast crushers keep their speed, as do the two fastest of Boom's. Hexen's wait on a
/// victim.
bool is_slowed_by_victims(const Action& action) {
  return action.has_arguments || action.ceiling.speed < (action.generalized ? 3 : 2);
}

void add_timing(const Action& action, const Firing& firing, std::vector<std::string>& lines) {
  if (action.cycle != Cycle::perpetual || firing.motions.empty()) return;
  const bool is_lift = action.kind == Kind::lift;
  if (const std::optional<bool> in_phase = stays_in_phase(action, firing)) {
    lines.emplace_back(
        !*in_phase ? "the periods differ, so the group drifts out of phase"
        : is_lift  ? "the group stays in phase, but each lift starts up or down at random"
        : is_slowed_by_victims(action) ? "the group stays in phase, until one is slowed by a victim"
                                       : "the group stays in phase, whatever it crushes");
  }
  if (is_lift)
    lines.emplace_back("a victim that blocks a rising lift sends it back down, which delays it");
}

}  // namespace

std::string describe(const Firing::Skip& skip) {
  constexpr std::string_view texts[] = {
      "is busy, and is passed over",
      "has no ring: its first linedef has no sector behind it",
      "has a ring with no model sector",
      "has no neighbour at that height to take a flat from",
      ("takes no flat from sector {}, which is at that height: the original engine searches only "
       "as many of its linedefs as the last neighbour that it tried has"),
      "moves by a height that is not known; add the WAD with its textures"};
  return fmt::format("sector {} ", skip.sector) +
         fmt::format(fmt::runtime(texts[static_cast<int>(skip.reason)]), skip.model);
}

std::string_view name_of(Kind kind) {
  constexpr std::string_view names[] = {
      "none",   "door",   "lift",   "floor",     "ceiling",      "crusher", "elevator",
      "stairs", "donut",  "change", "stop lift", "stop ceiling", "light",   "teleport",
      "exit",   "script", "effect", "slope",     "3D floor",     "unknown"};
  static_assert(std::size(names) == static_cast<std::size_t>(Kind::unknown) + 1);
  return names[static_cast<int>(kind)];
}

std::string trigger_code(const Action& action) {
  if (action.activation == Activation::none) return {};
  const char how = action.activation == Activation::walk    ? 'W'
                   : action.activation == Activation::shoot ? 'G'
                   : action.manual                          ? 'D'
                                                            : 'S';
  return {how, action.repeats ? 'R' : '1'};
}

std::string describe(const Action& action) {
  std::string text = action.moves()               ? describe_moves(action)
                     : action.kind == Kind::light ? describe_light(action)
                                                  : std::string(name_of(action.kind));
  if (action.change != Change::none && action.kind != Kind::donut) {
    text += fmt::format(", takes the flat{} of {}{}",
                        action.change == Change::flat_and_special ? " and special" : "",
                        action.model == ChangeModel::trigger ? "the line's front sector"
                                                             : "a neighbour at that height",
                        action.change == Change::flat_and_zero ? ", clears the special" : "");
  }
  constexpr std::string_view keys[] = {"", ", blue key", ", yellow key", ", red key", ", locked"};
  text += keys[static_cast<int>(action.key)];
  if (action.secret) text += " to the secret level";
  if (action.monsters_only) text += " for monsters";
  return text;
}

std::string describe_source(const Trigger& trigger) {
  switch (trigger.source) {
    case Trigger::Source::line:
      return fmt::format("linedef {}", trigger.index);
    case Trigger::Source::thing:
      return fmt::format("thing {}", trigger.index);
    case Trigger::Source::timer:
      return fmt::format("after {} tics", trigger.delay);
    default:
      return "when " + trigger.cause;
  }
}

std::optional<bool> stays_in_phase(const Action& action, const Firing& firing) {
  if (action.cycle != Cycle::perpetual || firing.motions.size() < 2) return std::nullopt;
  return std::ranges::all_of(firing.motions, [&](const Motion& motion) {
    return motion.period(action.wait) == firing.motions[0].period(action.wait);
  });
}

std::vector<std::string> describe(const Action& teleporter,
                                  std::span<const Destination> destinations) {
  if (destinations.empty()) {
    return {
        teleporter.has_arguments ? "leads nowhere: no destination fits its arguments"
        : teleporter.to_line
            ? fmt::format("leads nowhere: no other two-sided linedef has tag {}", teleporter.tag)
            : fmt::format("leads nowhere: no sector with tag {} holds a destination",
                          teleporter.tag)};
  }
  const bool is_random = teleporter.has_arguments && teleporter.tag != 0;
  std::vector<std::string> lines;
  unsigned served = 0;
  for (const Destination& to : destinations) {
    served |= to.skills;
    lines.push_back(fmt::format(
        "{} to {} {} at ({}, {}){}",
        lines.empty() ? "leads"
        : is_random   ? "or, at random,"
                      : "or, on a skill without that one,",
        to.line == no_index ? "thing" : "linedef", to.line == no_index ? to.thing : to.line,
        geometry::to_units(to.at.x), geometry::to_units(to.at.y),
        to.sector == no_index ? "" : fmt::format(" in sector {}", to.sector)));
  }
  if (served != all_five_skills) {
    lines.push_back(fmt::format("but nowhere in single player{}, where no destination appears",
                                served == 0 ? "" : " on " + numbered("skill", skills_in(~served))));
  }
  return lines;
}

std::vector<std::string> describe(const Trigger& trigger, const Firing& firing,
                                  const Rules& rules) {
  const Action& action = trigger.action;
  if (firing.was_spent) return {"does nothing: it works only once"};
  if (action.needs > rules.engine)
    return {fmt::format("does nothing: it needs {}", name_of(action.needs))};
  std::vector<std::string> lines;
  for (const Motion& motion : firing.motions) lines.push_back(describe(action, motion));
  for (const FlatChange& change : firing.flat_changes) lines.push_back(describe(action, change));
  for (const Firing::LightChange& light : firing.relights) {
    lines.push_back(
        action.light == Light::blink ? fmt::format("sector {}", light.sector)
        : light.from == light.to
            ? fmt::format("sector {}: light stays at {}", light.sector, light.from)
            : fmt::format("sector {}: light {} -> {}", light.sector, light.from, light.to));
  }
  if (std::ranges::any_of(firing.relights, [](const Firing::LightChange& light) {
        return light.model != no_index && light.model != light.sector;
      })) {
    lines.push_back(fmt::format("only the neighbours of sector {} count, for the whole group",
                                firing.relights.back().model));
  }
  if (firing.redirected != 0) {
    lines.push_back(fmt::format("{} {}",
                                action.kind == Kind::door ? "reverses"
                                : action.moves()          ? "resumes"
                                                          : "stops",
                                counted(firing.redirected, "mover")));
  }
  for (const Firing::Skip& skip : firing.skips) {
    if (skip.reason == Firing::SkipReason::busy && firing.redirected != 0) continue;
    lines.push_back(describe(skip));
  }
  add_timing(action, firing, lines);
  return lines;
}

}  // namespace sectorkit::play
