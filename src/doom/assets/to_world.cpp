#include "doom/assets/to_world.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "doom/assets/billboards.hpp"
#include "doom/assets/extra_floors.hpp"
#include "doom/assets/slopes.hpp"
#include "doom/assets/surfaces.hpp"
#include "doom/map/polyobjects.hpp"
#include "world/sector_finder.hpp"
#include "world/shapes.hpp"

namespace sectorkit::doom {
namespace {

using world::Role;

Role role_of(const Level& level, const Thing& thing) {
  // A hub's level has a start for each way into it.
  const bool is_main_entrance = !level.has_hexen_specials() || thing.args[0] == 0;
  if (thing.type == 1 && is_main_entrance) return Role::player_start;
  if (thing.type >= 2 && thing.type <= 4 && is_main_entrance) return Role::coop_start;
  if (thing.type == 11) return Role::deathmatch_start;
  return thing.type == 14 || thing.type == 9044 ? Role::destination : Role::other;
}

void add_things(world::World& world, const Level& level, Billboards billboards) {
  const world::SectorFinder finder(world);
  for (const Thing& stored : level.things) {
    world::Thing thing{in_space(stored.at, stored.height), 1.0 * stored.angle,
                       role_of(level, stored), stored.type};
    const std::vector<std::uint32_t> sectors = finder.at(stored.at);
    if (!sectors.empty()) {
      thing.at.z += world.sectors[sectors[0]].floor.plane.at(stored.at);
      thing.billboard = billboards.of(thing, world.sectors[sectors[0]]);
    }
    if (level.format == Format::udmf) {
      const Fields fields = level.fields_of(stored.more);
      thing.skills = (fields.flag("skill2") ? 1 : 0) | (fields.flag("skill3") ? 2 : 0) |
                     (fields.flag("skill4") ? 4 : 0);
      thing.single_player = fields.flag("single");
    } else {
      thing.skills = stored.flags & 7;
      thing.single_player =
          level.format == Format::hexen ? (stored.flags & 0x100) != 0 : (stored.flags & 0x10) == 0;
    }
    world.things.push_back(std::move(thing));
  }
  // Of several starts the player gets the last, and the others are dolls.
  bool has_start = false;
  for (auto thing = world.things.rbegin(); thing != world.things.rend(); ++thing) {
    if (thing->role == Role::player_start && std::exchange(has_start, true))
      thing->role = Role::other;
  }
}

/// A self-referencing sector whose floor is above the one that is drawn is an invisible platform.
void add_platforms(world::World& world, const Level& level, const SectorShapes& shapes) {
  std::map<std::uint32_t, std::vector<geometry::Segment>> borders;
  for (const Linedef& line : level.linedefs) {
    const std::uint32_t sector = level.sector_of(line.front);
    if (sector == level.sector_of(line.back) && shapes.hosts.contains(sector)) {
      borders[sector].push_back(level.segment_of(line));
    }
  }
  for (const auto& [sector, lines] : borders) {
    const world::Plane& bottom = world.sectors[shapes.hosts.at(sector)].floor.plane;
    for (const std::vector<world::Vec3>& outline : world::convex_outlines(lines, world.where)) {
      world.solids.push_back(world::prism(outline, bottom, world.sectors[sector].floor.plane));
      world.solids.back().kind = world::SolidKind::clip;
    }
  }
}

}  // namespace

world::World to_world(const Level& level, const TextureSet& textures, play::Game game) {
  const SectorShapes shapes = shape_sectors(level);
  world::World world{.name = level.source.name,
                     .where = level.source.where,
                     .game = "doom",
                     .repairs = shapes.repairs};
  Surfaces surfaces(level, textures, world.textures, game);
  world.sectors.reserve(level.sectors.size());
  for (std::uint32_t i = 0; i < level.sectors.size(); ++i)
    world.sectors.push_back(surfaces.sector(i));
  std::vector<std::size_t> counts(level.sectors.size());
  for (const OutlineEdge& edge : shapes.edges) ++counts[edge.sector];
  for (std::size_t i = 0; i < counts.size(); ++i) world.sectors[i].walls.reserve(counts[i]);
  for (const OutlineEdge& edge : shapes.edges)
    world.sectors[edge.sector].walls.push_back(surfaces.wall(edge));
  add_slopes(world, level);
  add_extra_floors(world, level, surfaces);
  for (world::Sector& sector : world.sectors) {
    if (sector.floor.plane.is_level() && sector.ceiling.plane.is_level()) {
      sector.ceiling.plane.height =
          std::max(sector.ceiling.plane.height, sector.floor.plane.height);
    }
  }
  add_platforms(world, level, shapes);
  add_things(world, level, {game, textures, world.textures});
  if (level.has_hexen_specials() && !polyobject_lines(level).empty()) {
    world.notices.emplace_back("polyobjects stay where they are drawn, and do not move");
  }
  return world;
}

}  // namespace sectorkit::doom
