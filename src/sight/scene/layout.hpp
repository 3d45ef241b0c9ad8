#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/arrangement.hpp"
#include "sight/scene/plan.hpp"

namespace sectorkit::sight {

/// What an edge means to sight. Where lines overlap, the later kind wins.
enum class EdgeKind : std::uint8_t {
  open,    ///< The same areas lie on both sides.
  border,  ///< Other areas lie beyond it.
  gate,    ///< Crossing it counts for a path rule.
  wall,
};

/// A plan's faces, each labelled with its set of areas. A label below `area_count` is that area
/// alone, a higher one is a mixture, and `no_index` is the void.
struct Layout : geometry::Arrangement {
  explicit Layout(const Plan& plan);

  [[nodiscard]] EdgeKind kind(std::uint32_t half) const { return kinds[half / 2]; }
  /// The label on the right of a half-edge.
  [[nodiscard]] std::uint32_t label(std::uint32_t half) const { return face_labels[faces[half]]; }
  [[nodiscard]] std::uint32_t label_count() const { return size32(areas); }

  /// The half-edge from `vertex` on whose right lies `toward`, turned a hair clockwise.
  [[nodiscard]] std::uint32_t edge_left_of(std::uint32_t vertex, geometry::Point toward) const;

  std::uint32_t area_count = 0;
  std::vector<EdgeKind> kinds;
  std::vector<std::uint32_t> face_labels;
  Lists<std::uint32_t> areas;  ///< Per label.
};

}  // namespace sectorkit::sight
