#pragma once

#include <vector>

#include "doom/map/level.hpp"
#include "sectorkit/game.hpp"
#include "world/world.hpp"

namespace sectorkit::doom {

/// A light level as a `world` counts it.
[[nodiscard]] float brightness(double light);

struct SectorFlicker {
  world::Flicker kind = world::Flicker::none;
  int drop = 0;  ///< How far the light level falls.
};

/// What each sector's special does to its light.
[[nodiscard]] std::vector<SectorFlicker> flickers_of(const Level& level, play::Game game);

}  // namespace sectorkit::doom
