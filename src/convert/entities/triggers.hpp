#pragma once

#include "convert/clearance.hpp"
#include "convert/entities/movers.hpp"

namespace sectorkit::convert {

/// Adds what sets off moves, teleporters, exits and secrets: volumes, buttons and locks.
void add_trigger_entities(Wiring& wiring, Shell& shell, const Clearance& clearance,
                          const MoveNames& names, std::span<Spawn> spawns, bool has_capital_names);

}  // namespace sectorkit::convert
