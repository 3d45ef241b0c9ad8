#include "project/world_sight.hpp"

#include "world/openings.hpp"

namespace sectorkit::project {

sight::Plan sight_plan_of(const world::World& world) {
  const world::SectorArrangement plan(world.sectors, world.where);
  const geometry::Arrangement& edges = plan.lines();
  sight::Plan flat{.where = world.where, .area_count = size32(world.sectors)};
  for (std::uint32_t half = 0; half < edges.origins.size(); ++half) {
    const bool is_back = half % 2 != 0;
    if (!is_back)
      flat.lines.push_back({{edges.from(half), edges.to(half)}, no_index, no_index, true});
    if (lets_through(plan, plan.sectors_beside(half), half)) flat.lines.back().is_wall = false;
    for (const std::uint32_t sector : plan.sectors_beside(half)) {
      flat.claims.push_back({half / 2, is_back, sector});
    }
  }
  return flat;
}

}  // namespace sectorkit::project
