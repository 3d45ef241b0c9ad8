#pragma once

#include "doom/map/level.hpp"
#include "world/world.hpp"

namespace sectorkit::doom {

/// Tilts the planes of a world that has the level's sectors, as ZDoom does: by UDMF's planes, by
/// Plane_Align, by slope things, by vertex heights, and last by Plane_Copy.
void add_slopes(world::World& world, const Level& level);

}  // namespace sectorkit::doom
