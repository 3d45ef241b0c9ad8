#pragma once

#include <cstdint>
#include <vector>

#include "sight/scene/mesh.hpp"
#include "sight/simd/hit_test.hpp"

namespace sectorkit::sight {

/// The borders, cut into pieces and filed under the triangles that they run through.
struct BorderIndex {
  BorderIndex(const Layout& layout, const Mesh& mesh);

  /// Per vertex of a border or gate, a triangle that holds it.
  std::vector<std::uint32_t> homes;
  /// Per triangle, a half-edge of each border. One that runs along a side is in either triangle.
  Lists<std::uint32_t> borders;

  std::vector<PieceBlock> blocks;
  std::vector<PieceGroup> groups;
  Lists<std::uint32_t> group_labels;        ///< Per group, the label that each bit stands for.
  std::vector<std::uint32_t> first_groups;  ///< Per triangle, and one more for the end.
};

}  // namespace sectorkit::sight
