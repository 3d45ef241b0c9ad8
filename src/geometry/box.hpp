#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "geometry/vector.hpp"

namespace sectorkit::geometry {

/// An upright rectangle in plan, in map units, with its edges. It starts empty.
struct Box2 {
  double west = std::numeric_limits<double>::infinity();
  double south = std::numeric_limits<double>::infinity();
  double east = -std::numeric_limits<double>::infinity();
  double north = -std::numeric_limits<double>::infinity();

  [[nodiscard]] static Box2 around(std::span<const Vec3> positions) {
    Box2 box;
    for (const Vec3 position : positions) box.add(position.xy());
    return box;
  }
  [[nodiscard]] static Box2 around(Vec3 centre, double margin) {
    return Box2{centre.x, centre.y, centre.x, centre.y}.grown(margin);
  }

  void add(Vec2 position) {
    west = std::min(west, position.x);
    south = std::min(south, position.y);
    east = std::max(east, position.x);
    north = std::max(north, position.y);
  }

  [[nodiscard]] bool is_empty() const { return west > east; }
  [[nodiscard]] double width() const { return east - west; }
  [[nodiscard]] double height() const { return north - south; }
  [[nodiscard]] Box2 grown(double by) const {
    return {west - by, south - by, east + by, north + by};
  }
  [[nodiscard]] bool meets(const Box2& other) const {
    return west <= other.east && other.west <= east && south <= other.north && other.south <= north;
  }
};

[[nodiscard]] inline Box2 hull(const Box2& a, const Box2& b) {
  return {std::min(a.west, b.west), std::min(a.south, b.south), std::max(a.east, b.east),
          std::max(a.north, b.north)};
}

}  // namespace sectorkit::geometry
