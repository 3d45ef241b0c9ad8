#pragma once

#include <cmath>

#include "geometry/point.hpp"

namespace sectorkit::sight {

/// A Point, or a difference of two, held without loss in the form that vector units want.
struct Vec {
  double x = 0;
  double y = 0;

  [[nodiscard]] static Vec of(geometry::Point p) {
    return {static_cast<double>(p.x), static_cast<double>(p.y)};
  }
  [[nodiscard]] geometry::Point point() const {
    return {static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)};
  }

  Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  Vec operator-() const { return {-x, -y}; }
  Vec operator*(double factor) const { return {x * factor, y * factor}; }
};

[[nodiscard]] inline Vec normalized(Vec v) { return v * (1 / std::sqrt(v.x * v.x + v.y * v.y)); }

/// Whether `b` points strictly to the left of `a`. Exact: rounding keeps the order of two products
/// unless it makes them equal.
[[nodiscard]] inline bool is_left(Vec a, Vec b) {
  const double left = a.x * b.y;
  const double right = a.y * b.x;
  if (left != right) [[likely]]
    return left > right;
  return geometry::cross(a.point(), b.point()) > 0;
}

}  // namespace sectorkit::sight
