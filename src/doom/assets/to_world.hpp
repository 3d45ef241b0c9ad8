#pragma once

#include "doom/assets/textures.hpp"
#include "doom/map/level.hpp"
#include "sectorkit/game.hpp"
#include "world/world.hpp"

namespace sectorkit::doom {

/// The level as it stands, without movers and triggers. Sectors and things keep their numbers.
[[nodiscard]] world::World to_world(const Level& level, const TextureSet& textures,
                                    play::Game game = play::Game::doom);

}  // namespace sectorkit::doom
