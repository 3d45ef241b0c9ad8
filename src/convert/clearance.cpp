#include "convert/clearance.hpp"

#include <algorithm>

namespace sectorkit::convert {

using geometry::Box2;
using geometry::Vec2;
using world::Vec3;

bool passes_through(geometry::Point from, geometry::Point to, const Box2& box) {
  const Vec2 a = in_units(from);
  const Vec2 b = in_units(to);
  if (std::max(a.x, b.x) <= box.west || std::min(a.x, b.x) >= box.east ||
      std::max(a.y, b.y) <= box.south || std::min(a.y, b.y) >= box.north) {
    return false;
  }
  const Vec2 way = b - a;
  const Vec2 centre{(box.west + box.east) / 2, (box.south + box.north) / 2};
  return 2 * std::abs(cross(way, centre - a)) <
         std::abs(way.x) * box.height() + std::abs(way.y) * box.width();
}

Clearance::Clearance(const world::World& world)
    : world_(world),
      finder_(world),
      movers_(world.sectors.size(), {no_index, no_index}),
      bounds_(world.sectors.size()) {
  for (std::uint32_t i = 0; i < world.movers.size(); ++i) {
    const world::Mover& mover = world.movers[i];
    if (mover.sector != no_index) movers_[mover.sector][mover.moves_ceiling ? 1 : 0] = i;
  }
  for (std::size_t i = 0; i < bounds_.size(); ++i) {
    for (const world::Wall& wall : world.sectors[i].walls) bounds_[i].add(in_units(wall.from));
  }
}

Interval<double> Clearance::heights(std::uint32_t sector, bool is_ceiling, Vec3 place) const {
  const world::Sector& own = world_.sectors[sector];
  const double height = (is_ceiling ? own.ceiling : own.floor).plane.at(place);
  const std::uint32_t mover = mover_of(sector, is_ceiling);
  if (mover == no_index) return {height, height};
  const Interval<double> range = world_.movers[mover].range();
  return {height + range.least, height + range.most};
}

Interval<double> Clearance::span(std::uint32_t sector, Vec3 place, State state) const {
  if (state == State::most_open)
    return {heights(sector, false, place).least, heights(sector, true, place).most};
  const world::Sector& own = world_.sectors[sector];
  return {own.floor.plane.at(place), own.ceiling.plane.at(place)};
}

std::uint32_t Clearance::sector_at(Vec3 place, State state) const {
  std::uint32_t best = no_index;
  double least_distance = 0;
  for (const std::uint32_t sector : finder_.at(in_plan(place))) {
    const auto [floor, ceiling] = span(sector, place, state);
    const double distance = std::max({0.0, floor - place.z, place.z + 1 - ceiling});
    if (ceiling - floor < 1 || (best != no_index && distance >= least_distance)) continue;
    best = sector;
    least_distance = distance;
  }
  return best;
}

std::optional<Clearance::Space> Clearance::space_in(std::uint32_t sector, const Box2& box,
                                                    State state) const {
  // The clip on an impassable line has a thickness.
  const Box2 wider = box.grown(1);
  Space space;
  std::vector<std::uint32_t> touched{sector};
  for (std::size_t i = 0; i < touched.size(); ++i) {
    const world::Sector& own = world_.sectors[touched[i]];
    for (const Vec3 corner : {Vec3{box.west, box.south}, Vec3{box.east, box.south},
                              Vec3{box.west, box.north}, Vec3{box.east, box.north}}) {
      const auto [floor, ceiling] = span(touched[i], corner, state);
      space = {std::max(space.floor, floor), std::min(space.ceiling, ceiling),
               std::min(space.lowest_floor, floor)};
      if (own.floor.plane.is_level() && own.ceiling.plane.is_level()) break;
    }
    for (const world::Wall& wall : own.walls) {
      if (!passes_through(wall.from, wall.to, wall.blocks ? wider : box)) continue;
      if (wall.blocks || wall.neighbour == no_index) return std::nullopt;
      if (std::ranges::count(touched, wall.neighbour) == 0) touched.push_back(wall.neighbour);
    }
  }
  return space;
}

}  // namespace sectorkit::convert
