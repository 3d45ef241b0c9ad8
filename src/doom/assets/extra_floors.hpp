#pragma once

#include "doom/assets/surfaces.hpp"

namespace sectorkit::doom {

/// Adds the level's 3D floors as solids to a world that has its sectors and their slopes.
void add_extra_floors(world::World& world, const Level& level, Surfaces& surfaces);

}  // namespace sectorkit::doom
