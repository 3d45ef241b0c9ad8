#pragma once

#include <array>
#include <span>
#include <vector>

#include "regions/regions.hpp"
#include "world/mesh.hpp"

namespace sectorkit::regions {

struct SplitMesh {
  std::array<std::vector<world::Facet>, max_regions> by_region;
  std::vector<world::Facet> outside;  ///< Off the grid, and always drawn.
};

/// Deals facets out to their regions. One whose triangles lie in several comes apart into those
/// triangles; none is cut, so their number stays the same.
[[nodiscard]] SplitMesh split_by_region(const Regions& regions,
                                        std::span<const world::Facet> facets);

}  // namespace sectorkit::regions
