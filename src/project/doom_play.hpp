#pragma once

#include "play/specials/machinery.hpp"
#include "risen3d/model.hpp"
#include "world/world.hpp"

namespace sectorkit::project {

/// Adds movers, triggers, locks and grounds to the world of the machinery's level.
void add_play(world::World& world, const play::Machinery& machinery,
              const risen3d::Model& structures);

}  // namespace sectorkit::project
