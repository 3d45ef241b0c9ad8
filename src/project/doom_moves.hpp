#pragma once

#include <span>

#include "play/specials/machinery.hpp"
#include "world/sector_finder.hpp"

namespace sectorkit::project {

/// Adds the movers of a Doom level to its world, and tells the world's triggers which they start.
/// `sources` has the origin of each of those.
void add_movers(world::World& world, const world::SectorFinder& finder,
                const play::Machinery& machinery, std::span<const play::Trigger* const> sources);

}  // namespace sectorkit::project
