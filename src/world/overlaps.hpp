#pragma once

#include <array>
#include <vector>

#include "base/interval.hpp"
#include "world/sector_arrangement.hpp"

namespace sectorkit::world {

/// The least and the greatest height of one plane above another, over a face of the arrangement.
[[nodiscard]] Interval<double> clearance(const SectorArrangement& arrangement, std::uint32_t face,
                                         const Plane& upper, const Plane& lower);

/// The pairs of sectors that share more than a sliver of space, in order.
[[nodiscard]] std::vector<std::array<std::uint32_t, 2>> find_overlaps(
    const World& world, const SectorArrangement& arrangement);

}  // namespace sectorkit::world
