#pragma once

#include "geometry/vector.hpp"

namespace sectorkit::sight {

/// Here it holds a Point, or a difference of two, in the form that vector units want.
using geometry::Vec2;

/// Whether `b` points strictly to the left of `a`. Exact: rounding keeps the order of two products
/// unless it makes them equal.
[[nodiscard]] inline bool is_left(Vec2 a, Vec2 b) {
  const double left = a.x * b.y;
  const double right = a.y * b.x;
  if (left != right) [[likely]]
    return left > right;
  return geometry::cross(a.point(), b.point()) > 0;
}

}  // namespace sectorkit::sight
