#pragma once

#include <span>
#include <vector>

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// For each point, the sector that the nearest line to the east of it faces it with; `no_index` in
/// the void. Needs no nodes. Lines with one sector on both sides do not count, so a point in a
/// self-referencing sector gets the sector around that.
[[nodiscard]] std::vector<std::uint32_t> sectors_at(const Level& level,
                                                    std::span<const geometry::Point> points);

/// The area that each sector's lines enclose, in square map units.
[[nodiscard]] std::vector<double> floor_areas(const Level& level);

}  // namespace sectorkit::doom
