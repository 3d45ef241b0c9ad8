#pragma once

#include "movers/machinery.hpp"
#include "risen3d/model.hpp"
#include "world/world.hpp"

namespace sectorkit::levels {

/// Adds doors, lifts, moving floors, teleporters and exits to the world of the machinery's level.
void add_play(world::World& world, const movers::Machinery& machinery,
              const risen3d::Model& structures);

}  // namespace sectorkit::levels
