#include "world/start.hpp"

#include <algorithm>

#include "world/sector_finder.hpp"
#include "world/shapes.hpp"

namespace sectorkit::world {
namespace {

/// A little more than Quake's player needs.
constexpr double enough_radius = 24;
constexpr double enough_height = 64;

Vec3 centre_of(const std::vector<Vec3>& outline) {
  Vec3 sum;
  for (const Vec3 corner : outline) sum = sum + corner;
  return sum * (1.0 / static_cast<double>(outline.size()));
}

double distance_to_edge(const std::vector<Vec3>& outline, Vec3 place) {
  double least = unbounded;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 inwards = right_of(normalized(outline[(i + 1) % outline.size()] - outline[i]));
    least = std::min(least, dot(inwards, place - outline[i]));
  }
  return least;
}

}  // namespace

std::optional<std::uint32_t> sector_near(const World& world, Vec3 place) {
  std::optional<std::uint32_t> nearest;
  double least = unbounded;
  for (const std::uint32_t index : SectorFinder(world).at(in_plan(place))) {
    const double floor = world.sectors[index].floor.plane.at(place);
    const double ceiling = world.sectors[index].ceiling.plane.at(place);
    // A foot belongs to the floor that it stands on, not to the ceiling under that.
    const double distance = std::max(floor - place.z, place.z + 1 - ceiling);
    if (floor >= ceiling || distance >= least) continue;
    nearest = index;
    least = distance;
  }
  return nearest;
}

std::optional<Thing> default_start(const World& world) {
  std::optional<Thing> start;
  double most_room = 0;
  for (const Sector& sector : world.sectors) {
    if (sector.walls.empty()) continue;
    for (const std::vector<Vec3>& outline : convex_outlines(sector, world.where)) {
      Vec3 place = centre_of(outline);
      place.z = sector.floor.plane.at(place);
      const double room = std::min(distance_to_edge(outline, place) / enough_radius,
                                   (sector.ceiling.plane.at(place) - place.z) / enough_height);
      if (room <= most_room) continue;
      most_room = room;
      start = Thing{.at = place, .role = Role::player_start};
    }
    if (most_room >= 1) break;
  }
  return start;
}

}  // namespace sectorkit::world
