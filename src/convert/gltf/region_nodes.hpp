#pragma once

#include <span>

#include "convert/gltf/gltf.hpp"
#include "regions/regions.hpp"

namespace sectorkit::convert {

/// A node for each region in use, and one for any facets off the grid. The extras hold the grid,
/// placed as the level is, and the masks.
[[nodiscard]] Scene scene_by_region(const regions::Regions& regions,
                                    std::span<const world::Facet> facets,
                                    const Placement& placement);

}  // namespace sectorkit::convert
