#pragma once

#include "doom/assets/textures.hpp"
#include "doom/map/level.hpp"
#include "world/world.hpp"

namespace sectorkit::doom {

/// The level as it stands, without movers and triggers. Sectors and things keep their numbers.
[[nodiscard]] world::World to_world(const Level& level, const TextureSet& textures);

}  // namespace sectorkit::doom
