#pragma once

#include <compare>
#include <vector>

#include "regions/grid.hpp"
#include "sight/scene/plan.hpp"
#include "world/world.hpp"

namespace sectorkit::regions {

/// A level's open space in plan, cut up by a grid. A patch is a connected piece of one cell, so the
/// rooms on the two sides of a wall stay apart. Every opening counts as open, at every height.
struct Patches {
  /// The grid must hold the level with room to spare.
  Patches(const world::World& world, const Grid& grid);

  struct Member {
    std::uint32_t sector = 0;
    std::uint32_t patch = 0;

    auto operator<=>(const Member&) const = default;
  };

  sight::Plan plan;         ///< Its areas are the patches.
  std::vector<Box2> boxes;  ///< Per patch.
  Lists<Member> members;    ///< Per cell, in order: the sectors that each of its patches has.
  /// Per sector: one of its walls looks away from it, and so shows in another's patches.
  std::vector<bool> looks_out;
};

}  // namespace sectorkit::regions
