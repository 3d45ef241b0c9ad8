#pragma once

#include "buildengine/map.hpp"
#include "world/wiring.hpp"

namespace sectorkit::buildengine {

/// Puts each floor and ceiling where the game does when the level starts, and returns their
/// motions. `game` is as in a World.
[[nodiscard]] std::vector<world::Wiring::Motion> start_effectors(Map& map, std::string_view game);

/// Adds the switches and touch plates, and what listens to them.
void add_signals(const Map& map, std::string_view game, world::Wiring& wiring);

}  // namespace sectorkit::buildengine
