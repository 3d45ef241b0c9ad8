#pragma once

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// Whether a linedef's special is known to make no portal that sight passes, and to move no wall
/// other than those of `polyobject_lines`.
[[nodiscard]] bool keeps_walls(const Level& level, const Linedef& line);

}  // namespace sectorkit::doom
