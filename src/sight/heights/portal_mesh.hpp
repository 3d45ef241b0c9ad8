#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sight/heights/height_limits.hpp"
#include "sight/scene/vec.hpp"

namespace sectorkit::sight {

/// A direction, exactly placed among 256 that go counterclockwise from east in even steps around a
/// square. An even heading is one of those, and an odd one is anything between two of them. That
/// needs no trigonometry, and the axes and diagonals are among the steps.
using Heading = std::uint32_t;
inline constexpr Heading full_turn = 512;

/// The direction of an even heading.
[[nodiscard]] Vec2 direction_of(Heading heading);

/// Whether `other` points strictly to the left of the even heading `ray`.
[[nodiscard]] constexpr bool heads_left_of(Heading ray, Heading other) {
  return (other - ray - 1) % full_turn < full_turn / 2 - 1;
}

/// What the pass with heights works on: a triangulation of all walls and borders, without the
/// triangles that no border leads to. Sides are numbered as in a Mesh.
struct PortalMesh {
  struct Links {
    std::array<std::uint32_t, 3> neighbours;  ///< `no_index` behind a wall.
    std::array<std::uint16_t, 3> headings;    ///< From each side's right end to its left end.
  };

  struct Shape {
    std::array<Vec2, 3> corners;  ///< From the middle of the level, in map units.
    /// For a border, the half-edge with the neighbour on its right.
    std::array<std::uint32_t, 3> halves;
  };

  PortalMesh(const Layout& its_layout, const HeightLimits& its_limits);

  const Layout& layout;
  const HeightLimits& limits;
  std::vector<Links> links;
  std::vector<Shape> shapes;
  float margin = 0;  ///< Covers the rounding of places to floats, in map units.
};

}  // namespace sectorkit::sight
