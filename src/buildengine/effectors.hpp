#pragma once

#include "buildengine/map.hpp"
#include "world/wiring.hpp"

namespace sectorkit::buildengine {

/// Those of the floors and ceilings. `game` is as in a World.
[[nodiscard]] std::vector<world::Wiring::Motion> motions_of(const Map& map, std::string_view game);

/// Adds the switches and touch plates, and what listens to them.
void add_signals(const Map& map, std::string_view game, world::Wiring& wiring);

}  // namespace sectorkit::buildengine
