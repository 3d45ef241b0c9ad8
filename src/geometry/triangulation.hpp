#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/point.hpp"

namespace sectorkit::geometry {

/// Side `i` of a triangle lies opposite its corner `i`.
struct Triangle {
  std::array<std::uint32_t, 3> corners;      ///< Points, counterclockwise.
  std::array<std::uint32_t, 3> neighbours;   ///< Across each side; `no_index` on the hull.
  std::array<std::uint32_t, 3> constraints;  ///< The constraint on each side, or `no_index`.
};

/// The constrained Delaunay triangulation of the points' convex hull. The points are distinct.
/// Each constraint joins two of them, and touches no other point or constraint on its way, as the
/// edges of an Arrangement do. The result depends on the input alone.
[[nodiscard]] std::vector<Triangle> triangulate(
    std::span<const Point> points, std::span<const std::array<std::uint32_t, 2>> constraints);

}  // namespace sectorkit::geometry
