#pragma once

#include "geometry/point.hpp"

// The engines' arithmetic, with its rounding.
namespace sectorkit::doom {

[[nodiscard]] inline std::int64_t fixed_product(std::int64_t a, std::int64_t b) {
  return a * b >> 16;
}

/// Which side of a linedef a point is on. A point right on it has a side too.
[[nodiscard]] inline bool is_behind(geometry::Point at, geometry::Segment line) {
  const geometry::Point along = line.to - line.from;
  if (along.x == 0) return at.x <= line.from.x ? along.y > 0 : along.y < 0;
  if (along.y == 0) return at.y <= line.from.y ? along.x < 0 : along.x > 0;
  return fixed_product(at.y - line.from.y, along.x >> 16) >=
         fixed_product(along.y >> 16, at.x - line.from.x);
}

}  // namespace sectorkit::doom
