#include "regions/split.hpp"

#include <algorithm>

#include "regions/meshed_level.hpp"

namespace sectorkit::regions {

SplitMesh split_by_region(const Regions& regions, std::span<const world::Facet> facets) {
  SplitMesh mesh;
  std::vector<std::array<Vec3, 3>> triangles;
  std::vector<std::vector<world::Facet>*> homes;
  for (const world::Facet& facet : facets) {
    triangles.clear();
    homes.clear();
    for (const auto& [a, b, c] : triangles_of(facet)) {
      triangles.push_back({facet.corners[a], facet.corners[b], facet.corners[c]});
      const std::optional<int> region = regions.region_at(anchor_of(triangles.back()));
      homes.push_back(region ? &mesh.by_region[*region] : &mesh.outside);
    }
    if (!homes.empty() && std::ranges::count(homes, homes[0]) == std::ssize(homes)) {
      homes[0]->push_back(facet);
      continue;
    }
    for (std::size_t i = 0; i < homes.size(); ++i) {
      homes[i]->push_back(
          {{triangles[i].begin(), triangles[i].end()}, facet.surface, facet.part, facet.sector});
    }
  }
  return mesh;
}

}  // namespace sectorkit::regions
