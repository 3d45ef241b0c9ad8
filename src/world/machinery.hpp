#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/lists.hpp"
#include "geometry/vector.hpp"

/// What moves in a level of any engine, and what sets it off.
namespace sectorkit::world {

/// Something that moves up or down: a plane of a sector, or the solids that name it. The world
/// shows it where it starts.
struct Mover {
  enum class Kind : std::uint8_t {
    door,  ///< Goes when triggered, or when approached if no trigger names it.
    lift,  ///< Carries whoever steps on it from its lower end to its upper one.
  };

  Kind kind = Kind::door;
  std::uint32_t sector = no_index;
  bool moves_ceiling = false;  ///< Otherwise the floor.
  double travel = 0;           ///< Upwards.
  double speed = 100;          ///< Units per second.
  double wait = -1;            ///< Seconds until it returns; negative if it stays.
};

/// A line that does something to a player who reaches it.
struct Trigger {
  enum class Kind : std::uint8_t { move, teleport, exit };

  Kind kind = Kind::move;
  geometry::Point from;
  geometry::Point to;
  double bottom = 0;
  double top = 0;
  bool repeats = true;
  std::vector<std::uint32_t> movers;
  std::uint32_t destination = no_index;  ///< The thing that a teleporter leads to.
  std::string next_level;                ///< Where an exit leads.
};

}  // namespace sectorkit::world
