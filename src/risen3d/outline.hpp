#pragma once

#include <span>
#include <vector>

#include "geometry/vector.hpp"

namespace sectorkit::risen3d {

using geometry::Vec3;

/// A convex polygon in plan, clockwise. With two corners it is a line, and with one a point.
using Outline = std::span<const Vec3>;

/// Half the side of the smallest square around `place` that touches the outline. Things are such
/// squares. Negative inside.
[[nodiscard]] double clearance(Outline outline, Vec3 place);

/// From a place to the nearest point of a line, in plan.
[[nodiscard]] double distance_to(Outline line, Vec3 place);

/// Whether two polygons share any area.
[[nodiscard]] bool overlap(Outline a, Outline b);

}  // namespace sectorkit::risen3d
