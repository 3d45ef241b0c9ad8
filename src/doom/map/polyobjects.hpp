#pragma once

#include <cstdint>
#include <vector>

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// The linedefs that an engine may take for a polyobject's, and move from where they are drawn.
[[nodiscard]] std::vector<std::uint32_t> polyobject_lines(const Level& level);

}  // namespace sectorkit::doom
