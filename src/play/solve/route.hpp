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
  /// Whether an exit is the one that is wanted.
  [[nodiscard]] bool accepts(Exit exit) const {
    return kind == Kind::exit ? exit != Exit::none
                              : kind == Kind::secret_exit && exit == Exit::secret;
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
    climb,  ///< Up a ladder to here.
    lure,   ///< Draws a monster to a line, which it sets off.
  };

  Act act = Act::walk;
  Vec2 at;
  Vec2 aim;
  std::uint32_t index = no_index;
  /// The lines that are crossed on the way here, used or shot.
  std::vector<const Trigger*> fires;
  /// Teleporters that work once and are crossed from behind, which the original engine counts.
  std::vector<const Trigger*> wastes;
  /// The lines that voodoo dolls then cross, as far as the rest of the route meets what they move.
  std::vector<const Trigger*> doll_lines;
  bool has_effect = false;  ///< Whether `fires` do anything.
  bool has_barrel = false;  ///< Whether one must be shot to get here.
};

struct Route {
  /// From the start. Walks are from one cell of a lattice to the next.
  std::vector<Waypoint> waypoints;
  /// What it takes for granted that may not hold, as in "the player can cross sector 7"; or empty.
  std::string doubt;
  /// Whether that is only about a floor that kills or pushes.
  bool doubts_only_floors = true;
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
