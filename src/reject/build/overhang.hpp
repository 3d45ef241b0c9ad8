#pragma once

#include <vector>

#include "doom/map/level.hpp"
#include "play/bounds/height_ranges.hpp"
#include "sight/heights/heights.hpp"

namespace sectorkit::reject {

/// Each sector's ranges, and how far a thing can stick out of it: placed or teleported where it
/// does not fit, crushed, lifted by a neighbour, or just after a step up.
[[nodiscard]] std::vector<sight::AreaHeights> with_overhangs(const doom::Level& level,
                                                             const play::HeightRanges& ranges);

}  // namespace sectorkit::reject
