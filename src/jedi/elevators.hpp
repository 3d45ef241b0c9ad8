#pragma once

#include <span>

#include "jedi/inf.hpp"
#include "jedi/level.hpp"
#include "world/wiring.hpp"

namespace sectorkit::jedi {

/// Puts each elevator at its first stop, as the game does when the level starts, and returns their
/// motions. Sectors with the door flag need no item.
[[nodiscard]] std::vector<world::Wiring::Motion> start_elevators(Level& level,
                                                                 std::span<const InfItem> items);

/// Adds the triggers, and the messages that elevators pass on.
void add_signals(const Level& level, std::span<const InfItem> items, world::Wiring& wiring);

}  // namespace sectorkit::jedi
