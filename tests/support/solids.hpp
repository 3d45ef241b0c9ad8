#pragma once

#include <algorithm>
#include <array>

#include "world/shapes.hpp"

namespace sectorkit::test {

/// The least x, y and z, and then the greatest.
using Box = std::array<double, 6>;

/// Rounded to 1/4096, so that round numbers compare equal.
inline Box bounds_of(const world::Solid& solid) {
  Box box{1e9, 1e9, 1e9, -1e9, -1e9, -1e9};
  for (const auto& face : world::corners_of(solid.faces)) {
    for (const world::Vec3 corner : face) {
      const std::array place{corner.x, corner.y, corner.z};
      for (int axis = 0; axis < 3; ++axis) {
        const double value = std::round(place[axis] * 4096) / 4096;
        box[axis] = std::min(box[axis], value);
        box[axis + 3] = std::max(box[axis + 3], value);
      }
    }
  }
  return box;
}

}  // namespace sectorkit::test
