#include "convert/level_map.hpp"

#include <algorithm>

#include "world/overlaps.hpp"
#include "world/start.hpp"

namespace sectorkit::convert {
namespace {

world::World& with_start(world::World& world, LevelReport& report) {
  if (std::ranges::count(world.things, world::Role::player_start, &world::Thing::role) == 0) {
    if (const std::optional<world::Thing> start = default_start(world)) {
      world.things.push_back(*start);
      ++report.repairs["missing player start"];
    }
  }
  return world;
}

}  // namespace

LevelMap::LevelMap(world::World& world, const Options& options, const ThingCatalog& things,
                   LevelReport& report)
    : shell(with_start(world, report), options) {
  report.overlaps = find_overlaps(world, shell.arrangement);
  add_slabs(shell);
  if (!options.skip.walls) add_outer_walls(shell);
  add_panels(shell);
  for (const world::Solid& solid : world.solids) add_solid(shell.brushes, solid, shell.texinfos);

  add_brush_entities(list, shell);
  add_point_entities(list, shell, things);
  report.excess = shell.placement.excess(options);
}

}  // namespace sectorkit::convert
