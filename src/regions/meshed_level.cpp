#include "regions/meshed_level.hpp"

#include <algorithm>

#include "regions/cover.hpp"
#include "world/mesh.hpp"

namespace sectorkit::regions {

Vec3 anchor_of(const std::array<Vec3, 3>& corners) {
  constexpr double hair = 1.0 / 64;
  const auto& [a, b, c] = corners;
  return (a + b + c) * (1.0 / 3) + normalized(cross(b - a, c - a)) * hair;
}

MeshedLevel::MeshedLevel(const world::World& level) : world(level) {
  for (const world::Facet& facet : visible_facets(level, {level.sectors, level.where})) {
    for (const auto& [a, b, c] : triangles_of(facet)) {
      triangles.push_back({{facet.corners[a], facet.corners[b], facet.corners[c]},
                           facet.sector,
                           facet.part == world::Facet::Part::floor});
    }
    for (const Vec3 corner : facet.corners) bounds.add(corner.xy());
  }
  for (const world::Sector& sector : level.sectors) {
    for (const world::Wall& wall : sector.walls) bounds.add(in_units(wall.from));
  }
  for (const world::Thing& thing : level.things) {
    if (thing.role == world::Role::player_start) start = thing.at;
  }
}

CellCounts::CellCounts(const MeshedLevel& meshed, const Grid& cells)
    : grid(cells), triangles(cells.size()), has_floor(cells.size()), start(meshed.start) {
  for (const Triangle& triangle : meshed.triangles) {
    const std::optional<std::uint32_t> home = grid.cell_at(anchor_of(triangle.corners));
    ++(home ? triangles[*home] : outside);
    if (!triangle.is_floor) continue;
    for_each_cell(grid, triangle.corners, without_grazed,
                  [&](std::uint32_t cell) { has_floor[cell] = 1; });
  }
}

}  // namespace sectorkit::regions
