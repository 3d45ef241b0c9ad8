#pragma once

#include <array>
#include <vector>

#include "base/bit_matrix.hpp"
#include "base/lists.hpp"
#include "sectorkit/progress.hpp"

namespace sectorkit::regions {

/// Clusters of cells, and what must be drawn from each.
struct Clusters {
  BitMatrix draws;                       ///< The camera's cluster is the row.
  std::vector<std::uint32_t> cameras;    ///< How much the camera is there, in any unit.
  std::vector<std::uint32_t> triangles;  ///< How many each holds.
  /// Pairs that may do well in one group. They must connect all clusters.
  std::vector<std::array<std::uint32_t, 2>> links;

  [[nodiscard]] std::uint32_t size() const { return size32(cameras); }
};

/// Bit (i, j) is set if `matrix` has one in any of `rows[i]` and any of `columns[j]`. There are as
/// many lists of rows as of columns.
[[nodiscard]] BitMatrix contract(const BitMatrix& matrix, const Lists<std::uint32_t>& rows,
                                 const Lists<std::uint32_t>& columns);

/// A group below `count` for each cluster. A group draws the whole of every group that any of its
/// clusters must draw a part of; this seeks the least sum of cameras times triangles drawn.
///
/// It merges the cheapest pairs until `count` are left. Then it undoes the merges stage by stage,
/// and at each stage moves clusters between groups, first also for a slight loss and then for gain.
[[nodiscard]] std::vector<std::uint8_t> group_clusters(const Clusters& clusters, int count,
                                                       const Progress& progress = {});

}  // namespace sectorkit::regions
