#pragma once

#include <vector>

#include "play/solve/level_state.hpp"
#include "play/solve/route.hpp"

namespace sectorkit::solve {

/// What a player does at one moment that may change the level, or end the route.
struct Deed {
  struct Touch {
    std::uint32_t line = 0;
    bool is_from_back = false;  ///< Only of a teleporter, which does not work from there.

    auto operator<=>(const Touch&) const = default;
  };

  Waypoint::Act act = Waypoint::Act::walk;  ///< `walk` for lines that are crossed.
  std::vector<Touch> touches;               ///< In order.
  std::uint32_t actor = no_index;           ///< That is taken or killed.

  auto operator<=>(const Deed&) const = default;
};

/// Whether it is sure to do nothing: its lines are spent or locked, or its thing is gone.
[[nodiscard]] bool is_idle(const Course& course, const LevelState& state, const Deed& deed);
/// Whether it can be done only once.
[[nodiscard]] bool works_once(const Course& course, const LevelState& state, const Deed& deed);

enum class Ending : std::uint8_t { none, goal, other_exit };
[[nodiscard]] Ending ending_of(const Course& course, const LevelState& state, const Deed& deed,
                               Goal goal);

/// The teleporter that it sends the player through, or null.
[[nodiscard]] const Trigger* teleporter_of(const Course& course, const LevelState& state,
                                           const Deed& deed);

/// Starts what it does. Returns whether it changed a flat or a running mover.
bool perform(const Course& course, LevelState& state, const Deed& deed);

}  // namespace sectorkit::solve
