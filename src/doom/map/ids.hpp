#pragma once

#include <vector>

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// Every tag that a record answers to: its own, UDMF's `moreids`, and the id that Hexen's
/// Line_SetIdentification gives.
[[nodiscard]] std::vector<int> ids_of(const Level& level, const Sector& sector);
[[nodiscard]] std::vector<int> ids_of(const Level& level, const Linedef& line);

}  // namespace sectorkit::doom
