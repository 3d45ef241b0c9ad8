#pragma once

#include "buildengine/painter.hpp"
#include "world/mend.hpp"

namespace sectorkit::buildengine {

/// Adds wall and floor sprites as thin solids, the others as things, and the player's start. The
/// sectors and the game must be in place.
void add_sprites(const Map& map, Painter& painter, world::MendedWorld& level);

}  // namespace sectorkit::buildengine
