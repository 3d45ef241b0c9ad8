#pragma once

#include <span>

#include "jedi/inf.hpp"
#include "jedi/level.hpp"
#include "world/wiring.hpp"

namespace sectorkit::jedi {

/// Those of the elevators, and of sectors with the door flag, which need no item.
[[nodiscard]] std::vector<world::Wiring::Motion> motions_of(const Level& level,
                                                            std::span<const InfItem> items);

/// Adds the triggers, and the messages that elevators pass on.
void add_signals(const Level& level, std::span<const InfItem> items, world::Wiring& wiring);

}  // namespace sectorkit::jedi
