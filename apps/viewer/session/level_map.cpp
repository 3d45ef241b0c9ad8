#include "viewer/session/level_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "world/start.hpp"

namespace sectorkit::viewer {
namespace {

/// Joins a sector's walls end to end.
std::vector<Coordinates> loops_of(const world::Sector& sector) {
  std::multimap<geometry::Point, geometry::Point> unused;
  for (const world::Wall& wall : sector.walls) unused.emplace(wall.from, wall.to);
  std::vector<Coordinates> loops;
  while (!unused.empty()) {
    Coordinates& loop = loops.emplace_back();
    for (auto wall = unused.begin(); wall != unused.end();) {
      add_coordinates(loop, wall->first);
      const geometry::Point end = wall->second;
      unused.erase(wall);
      wall = unused.find(end);
    }
  }
  return loops;
}

Outline outline_of(const world::Sector& sector) {
  const geometry::Point corner = sector.walls.empty() ? geometry::Point{} : sector.walls[0].from;
  return {std::round(sector.floor.plane.at(corner)), std::round(sector.ceiling.plane.at(corner)),
          loops_of(sector)};
}

void add_lines(const OpenLevel& open, LevelMap& map) {
  if (open.is_doom()) {
    const doom::Level& level = open.stored();
    for (const doom::Linedef& line : level.linedefs) {
      add_line(line.back == no_index ? map.walls : map.steps, level.segment_of(line));
    }
    return;
  }
  for (const world::Sector& sector : open.world().world.sectors) {
    for (const world::Wall& wall : sector.walls) {
      add_line(wall.neighbour == no_index ? map.walls : map.steps, {wall.from, wall.to});
    }
  }
}

std::array<double, 4> start_of(const world::World& world) {
  constexpr double eye_height = 41;
  const auto found =
      std::ranges::find(world.things, world::Role::player_start, &world::Thing::role);
  const world::Thing start =
      found != world.things.end() ? *found : default_start(world).value_or(world::Thing{});
  return {start.at.x, start.at.y, start.at.z + eye_height, start.angle};
}

}  // namespace

LevelMap map_of(const OpenLevel& level) {
  const world::World& world = level.world().world;
  LevelMap map{.name = world.name, .start = start_of(world)};
  // An exported page should not give away its maker's folders.
  const std::size_t last_slash = world.where.find_last_of("/\\", world.where.rfind(", "));
  const std::string where = world.where.substr(last_slash + 1);
  map.about = fmt::format("{} · {} format · {}", where, level.entry().format,
                          counted(world.sectors.size(), "sector"));
  add_lines(level, map);
  for (const world::Sector& sector : world.sectors) map.sectors.push_back(outline_of(sector));
  return map;
}

std::vector<Pin> pins_of(const OpenLevel& level) {
  std::vector<Pin> pins;
  for (const check::Finding& finding : level.findings()) {
    pins.push_back({std::string(name_of(finding.severity)), finding.code, finding.message});
    if (finding.position) pins.back().position = {(*finding.position)[0], (*finding.position)[1]};
  }
  return pins;
}

}  // namespace sectorkit::viewer
