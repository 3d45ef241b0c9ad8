#pragma once

#include <string>
#include <vector>

#include "doom/map/level.hpp"
#include "play/bounds/height_ranges.hpp"
#include "sight/scene/plan.hpp"

namespace sectorkit::reject {

/// A level as sight sees it: a line per linedef, and an area per sector, wherever an engine may put
/// that. A line is a wall only if it is one for every engine. Heights play no part.
[[nodiscard]] sight::Plan plan_of(const doom::Level& level, std::vector<std::string>& notices);

/// Makes a wall of each line that blocks sight in every state.
void wall_up_closed_lines(std::span<const play::SectorRange> ranges, sight::Plan& plan);

}  // namespace sectorkit::reject
