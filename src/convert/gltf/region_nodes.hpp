#pragma once

#include "convert/gltf/scene.hpp"
#include "convert/placement.hpp"
#include "regions/regions.hpp"

namespace sectorkit::convert {

/// Splits what stands still into a node for each region in use, and one for any facets off the
/// grid. The extras hold the grid, placed as the level is, and the masks.
void split_scene(Scene& scene, const regions::Regions& regions, const Placement& placement);

}  // namespace sectorkit::convert
