#include "convert/gltf/region_nodes.hpp"

#include <nlohmann/json.hpp>

#include "regions/file.hpp"
#include "regions/split.hpp"

namespace sectorkit::convert {

void split_scene(Scene& scene, const regions::Regions& regions, const Placement& placement) {
  for (Scene::Mover& mover : scene.movers) {
    const regions::SplitMesh parts = split_by_region(regions, mover.facets);
    if (!parts.outside.empty()) continue;
    regions::Mask mask = 0;
    for (int region = 0; region < regions::max_regions; ++region) {
      if (!parts.by_region[region].empty()) mask |= regions::Mask{1} << region;
    }
    mover.regions = mask;
  }
  regions::SplitMesh mesh = split_by_region(regions, scene.nodes[0].facets);
  scene.nodes.clear();
  const regions::Mask used = regions.used();
  for (int region = 0; region < regions::max_regions; ++region) {
    if (!regions::has(used, region)) continue;
    scene.nodes.push_back({"region_" + std::to_string(region), std::move(mesh.by_region[region])});
  }
  if (!mesh.outside.empty()) scene.nodes.push_back({"outside", std::move(mesh.outside)});

  const regions::Grid& grid = regions.grid;
  const world::Vec3 origin = placement(grid.corner(0, 0));
  nlohmann::ordered_json extras;
  extras["regions"] = {{"version", regions::file_version},
                       {"level", regions.level},
                       {"origin", {origin.x, origin.y}},
                       {"cell_size", grid.cell_size * placement.horizontal_scale()},
                       {"width", grid.width},
                       {"height", grid.height},
                       {"masks", regions.masks},
                       {"cells", regions.cells}};
  scene.extras = extras.dump();
}

}  // namespace sectorkit::convert
