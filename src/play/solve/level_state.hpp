#pragma once

#include <vector>

#include "play/simulation/simulation.hpp"
#include "play/solve/course.hpp"

namespace sectorkit::solve {

/// All of a course that play changes, but for where the player is. Endless movers are held where
/// they start, and stand for every height that they pass through.
struct LevelState {
  /// As the level starts.
  explicit LevelState(const Course& course) : planes(course.machinery) { planes.hold_endless(); }

  /// Whether a trigger is unspent, and the keys open its lock.
  [[nodiscard]] bool can_fire(const Trigger& trigger) const {
    return !planes.is_spent(trigger) && keys.open(trigger.action);
  }
  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t sum = planes.hash() * 64 + keys.bits();
    for (const std::uint32_t boss : dead) sum = sum * 31 + boss + 1;
    return sum;
  }
  bool operator==(const LevelState&) const = default;

  play::Simulation planes;
  play::Keys keys;
  std::vector<std::uint32_t> dead;  ///< Bosses among the course's actors, in order.
};

}  // namespace sectorkit::solve
