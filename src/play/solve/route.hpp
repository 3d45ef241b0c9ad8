#pragma once

#include <string>
#include <vector>

#include "play/solve/course.hpp"

namespace sectorkit::solve {

/// Where a route is to lead.
struct Goal {
  enum class Kind : std::uint8_t {
    exit,  ///< Of either kind.
    secret_exit,
    sector,  ///< To set foot on its floor.
    thing,   ///< To touch it.
  };

  Kind kind = Kind::exit;
  std::uint32_t index = 0;

  [[nodiscard]] bool is_exit() const { return kind == Kind::exit || kind == Kind::secret_exit; }
  /// Whether an exit's action is the one that is wanted.
  [[nodiscard]] bool accepts(const play::Action& exit) const {
    return kind == Kind::exit || (kind == Kind::secret_exit && exit.secret);
  }
};

/// Whether a level has the exit that a goal asks for, in reach or not.
[[nodiscard]] bool has_exit(const Course& course, Goal goal);

/// A place on a route, how the player gets there, and what is done there.
struct Waypoint {
  enum class Act : std::uint8_t {
    walk,
    leap,      ///< Runs here from `aim`, over a gap.
    teleport,  ///< Is put here by the waypoint before.
    ride,      ///< Is carried up or down by the sector `index`.
    use,       ///< Faces `aim`.
    shoot,     ///< Likewise.
    take,      ///< The thing `index`.
    kill,      ///< Likewise.
    wait,      ///< Until the level is at rest.
    arrive,
  };

  Act act = Act::walk;
  Vec2 at;
  Vec2 aim;
  std::uint32_t index = no_index;
  /// The lines that are crossed on the way here, used or shot.
  std::vector<const Trigger*> fires;
  bool has_effect = false;  ///< Whether those do anything.
  bool has_barrel = false;  ///< Whether one must be shot to get here.
};

struct Route {
  /// From the start. Walks are from one cell of a lattice to the next.
  std::vector<Waypoint> waypoints;
  /// What it takes for granted that may not hold, as in "the player can cross sector 7"; or empty.
  std::string doubt;
};

/// One instruction, as a person would give it.
struct Step {
  std::string_view verb;  ///< "take", "use", "cross", "shoot", "teleport", "ride", "jump"...
  std::string text;       ///< As in "take the blue keycard at (96, 1216)".
  Vec2 at;
  std::uint32_t line = no_index;
  std::uint32_t sector = no_index;
  std::uint32_t thing = no_index;
};

[[nodiscard]] std::vector<Step> steps_of(const Course& course, const Route& route);

/// As in "(96, 1216)".
[[nodiscard]] std::string describe(Vec2 place);
/// As in "the blue keycard" or "thing 12".
[[nodiscard]] std::string describe(const Actor& actor);
/// As in "the red key" or "all three keys".
[[nodiscard]] std::string describe_lock(const Course& course, const play::Action& action);
/// As in "the secret exit" or "sector 7".
[[nodiscard]] std::string describe(Goal goal);

}  // namespace sectorkit::solve
