#pragma once

#include "geometry/vector.hpp"

namespace sectorkit::geometry {

/// The cosine (x) and sine (y) of an angle: the direction that far anticlockwise from east. Unlike
/// the C library's, they are exact at right angles, and have the same bits on every system.
[[nodiscard]] Vec3 heading(double degrees);

}  // namespace sectorkit::geometry
