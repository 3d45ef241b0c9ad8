#pragma once

#include <cmath>

#include "geometry/vector.hpp"
#include "jedi/level.hpp"

/// From the engine's units to a world's.
namespace sectorkit::jedi {

inline constexpr double texels_per_unit = 8;

[[nodiscard]] inline double height_of(double altitude) { return (0 - altitude) * texels_per_unit; }

/// On a grid that is finer than the file's two decimals. Binary numbers cannot hold those, so walls
/// that are meant to be in line would miss it by just enough to make a compiler leak.
[[nodiscard]] inline geometry::Vec3 place_of(Vertex at, double altitude = 0) {
  const auto snapped = [](double value) { return std::round(value * texels_per_unit * 16) / 16; };
  return {snapped(at.x), snapped(at.z), height_of(altitude)};
}

}  // namespace sectorkit::jedi
