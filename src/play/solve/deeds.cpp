#include "play/solve/deeds.hpp"

#include <algorithm>

namespace sectorkit::solve {
namespace {

/// Null if the touch does not fire it. The original engine spends a teleporter from either side.
const Trigger* trigger_of(const Course& course, const LevelState& state, Deed::Touch touch) {
  const Trigger* trigger = course.lines[touch.line].trigger;
  const bool is_felt = !touch.is_from_back || (course.is_vanilla() && !trigger->action.repeats);
  return is_felt && state.can_fire(*trigger) ? trigger : nullptr;
}

bool wins_fight(const LevelState& state, const BossFight& fight, std::uint32_t boss) {
  return std::ranges::binary_search(fight.actors, boss) &&
         std::ranges::all_of(fight.actors, [&](std::uint32_t other) {
           return other == boss || std::ranges::binary_search(state.dead, other);
         });
}

}  // namespace

bool is_idle(const Course& course, const LevelState& state, const Deed& deed) {
  using enum Waypoint::Act;
  if (deed.act == take) return state.keys.has(course.actors[deed.actor].kind.key);
  if (deed.act == kill) return std::ranges::binary_search(state.dead, deed.actor);
  return deed.act != arrive && std::ranges::none_of(deed.touches, [&](Deed::Touch touch) {
           return trigger_of(course, state, touch) != nullptr;
         });
}

bool works_once(const Course& course, const LevelState& state, const Deed& deed) {
  return deed.actor != no_index || std::ranges::any_of(deed.touches, [&](Deed::Touch touch) {
           const Trigger* trigger = trigger_of(course, state, touch);
           return trigger != nullptr && !trigger->action.repeats;
         });
}

Ending ending_of(const Course& course, const LevelState& state, const Deed& deed, Goal goal) {
  const auto by = [&](Exit exit) { return goal.accepts(exit) ? Ending::goal : Ending::other_exit; };
  if (deed.act == Waypoint::Act::arrive) return Ending::goal;
  for (const Deed::Touch touch : deed.touches) {
    const Trigger* trigger = trigger_of(course, state, touch);
    if (trigger == nullptr || touch.is_from_back) continue;
    if (trigger->action.kind == play::Kind::exit) return by(exit_of(trigger->action));
    if (trigger->action.kind != play::Kind::teleport) continue;
    // The player never gets to the lines after it.
    const Actor* destination = course.destination_of(*trigger);
    return destination != nullptr && course.kills_brain(*destination) ? by(Exit::normal)
                                                                      : Ending::none;
  }
  if (deed.act != Waypoint::Act::kill) return Ending::none;
  if (course.actors[deed.actor].kind.role == play::ThingRole::brain) return by(Exit::normal);
  for (const BossFight& fight : course.fights) {
    if (!wins_fight(state, fight, deed.actor)) continue;
    const Exit exit = fight.trigger == nullptr ? Exit::normal : exit_of(fight.trigger->action);
    if (exit != Exit::none) return by(exit);
  }
  return Ending::none;
}

const Trigger* teleporter_of(const Course& course, const LevelState& state, const Deed& deed) {
  for (const Deed::Touch touch : deed.touches) {
    const Trigger* trigger = trigger_of(course, state, touch);
    if (trigger != nullptr && trigger->action.kind == play::Kind::teleport && !touch.is_from_back)
      return trigger;
  }
  return nullptr;
}

bool perform(const Course& course, LevelState& state, const Deed& deed) {
  bool has_changed = false;
  for (const Deed::Touch touch : deed.touches) {
    const Trigger* trigger = trigger_of(course, state, touch);
    if (trigger == nullptr) continue;
    const play::Firing firing = state.planes.fire(*trigger);
    has_changed |= firing.redirected != 0 || !firing.flat_changes.empty();
    if (trigger->action.kind == play::Kind::teleport && !touch.is_from_back) break;
  }
  if (deed.act == Waypoint::Act::take) {
    state.keys.add(course.actors[deed.actor].kind.key);
    state.dolls.wake_circlers();
  }
  if (deed.act != Waypoint::Act::kill) return has_changed;
  for (const BossFight& fight : course.fights) {
    if (fight.trigger != nullptr && wins_fight(state, fight, deed.actor))
      state.planes.fire(*fight.trigger);
  }
  state.dead.insert(std::ranges::lower_bound(state.dead, deed.actor), deed.actor);
  return has_changed;
}

}  // namespace sectorkit::solve
