#pragma once

#include <vector>

#include "play/simulation/simulation.hpp"
#include "play/solve/dolls.hpp"

namespace sectorkit::solve {

/// All of a course that play changes, but for where the player is. Endless movers are held where
/// they start, and stand for every height that they pass through.
struct LevelState {
  /// As the level starts.
  explicit LevelState(const Course& course) : planes(course.machinery), dolls(course) {
    planes.hold_endless();
  }

  /// `fired` gets the lines with which dolls do something.
  void run(int tics, std::vector<const Trigger*>* fired = nullptr) {
    for (; tics > 0 && dolls.may_stir(planes); --tics) dolls.run_tic(planes, keys, fired);
    planes.run(tics);
  }
  [[nodiscard]] bool is_at_rest() const { return planes.is_at_rest() && !dolls.may_stir(planes); }

  /// Whether a trigger is unspent, and the keys open its lock.
  [[nodiscard]] bool can_fire(const Trigger& trigger) const {
    return !planes.is_spent(trigger) && keys.open(trigger.action);
  }
  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t sum = (planes.hash() + dolls.hash()) * 64 + keys.bits();
    for (const std::uint32_t boss : dead) sum = sum * 31 + boss + 1;
    return sum;
  }
  bool operator==(const LevelState&) const = default;

  play::Simulation planes;
  Dolls dolls;
  play::Keys keys;
  std::vector<std::uint32_t> dead;  ///< Bosses among the course's actors, in order.
};

}  // namespace sectorkit::solve
