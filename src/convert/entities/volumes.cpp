#include "convert/entities/volumes.hpp"

#include <algorithm>

namespace sectorkit::convert {
namespace {

using geometry::Box2;
using world::Trigger;

/// By how much a volume may fall short of a line that the player's centre crosses, and still be
/// touched. In units of the output.
constexpr double inset = 12;
/// Between the places that are tried, in the world's units.
constexpr double stride = 4;

/// The boxes around equal parts of a line, none of which is thicker than `thickness`.
std::vector<Box2> slices_of(Vec3 from, Vec3 to, double thickness) {
  constexpr double most_slices = 32;
  const Vec3 way = to - from;
  const double count = std::clamp(std::ceil(std::min(std::abs(way.x), std::abs(way.y)) / thickness),
                                  1.0, most_slices);
  std::vector<Box2> slices;
  slices.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i)
    slices.push_back(
        Box2::around(std::array{from + way * (i / count), from + way * ((i + 1) / count)}));
  return slices;
}

/// Less by `by` on each side, but no thinner than `least`.
Box2 shrunk(const Box2& box, double by, double least) {
  const double x = std::min(by, (box.width() - least) / 2);
  const double y = std::min(by, (box.height() - least) / 2);
  return {box.west + x, box.south + y, box.east - x, box.north - y};
}

Box2 shifted(const Box2& box, Vec3 by) {
  return {box.west + by.x, box.south + by.y, box.east + by.x, box.north + by.y};
}

Box2 on_grid(const Box2& box) {
  return {std::floor(box.west), std::floor(box.south), std::ceil(box.east), std::ceil(box.north)};
}

Vec3 front_of(const Trigger& line) { return normalized(right_of(in_space(line.to - line.from))); }

Vec3 middle_of(const Trigger& line) {
  return (in_space(line.from, line.bottom) + in_space(line.to, line.bottom)) * 0.5;
}

}  // namespace

Interval<double> Volumes::heights_beside(const Trigger& line) const {
  Interval<double> heights{line.bottom, line.top};
  for (const std::uint32_t sector : {line.front, line.back}) {
    if (sector == no_index) continue;
    heights = hull(heights, {clearance_.heights(sector, false, in_space(line.from)).least,
                             clearance_.heights(sector, true, in_space(line.from)).most});
  }
  return heights;
}

std::vector<Volume> Volumes::along(const Trigger& line, double offset) const {
  const double unit = 1 / options_.horizontal_scale;
  Interval<double> heights = heights_beside(line);
  // Nobody crosses a line below the higher of its floors.
  for (const std::uint32_t sector : {line.front, line.back}) {
    if (sector == no_index) continue;
    const double floor = std::min(clearance_.heights(sector, false, in_space(line.from)).least,
                                  clearance_.heights(sector, false, in_space(line.to)).least);
    heights.least = std::max(heights.least, std::min(floor, heights.most - 1));
  }
  std::vector<Volume> volumes;
  for (const Box2& slice : slices_of(in_space(line.from), in_space(line.to), 40 * unit)) {
    const Box2 box = shrunk(slice, inset * unit, 2 * unit);
    volumes.push_back({on_grid(shifted(box, front_of(line) * (offset * unit))), heights});
  }
  return volumes;
}

std::vector<Volume> Volumes::on_line(const Trigger& line) const { return along(line, 0); }

std::vector<Volume> Volumes::behind_line(const Trigger& line) const {
  return along(line, line.back == no_index ? 0 : -inset);
}

// Tries the player's box at each distance in front of the line's middle.
std::optional<Volumes::Stand> Volumes::stand_before(const Trigger& line, Clearance::State state,
                                                    double slack) const {
  const double radius = (player_radius + slack) / options_.horizontal_scale;
  const double height = player_height / options_.vertical_scale;
  const Vec3 out = front_of(line);
  const Vec3 middle = middle_of(line);
  const double flush = radius * (std::abs(out.x) + std::abs(out.y)) + 1;
  const auto box_at = [&](double distance) {
    return Box2::around(middle + out * distance, radius);
  };
  const std::uint32_t beside = clearance_.sector_at(middle + out * flush, state);
  const auto strip =
      beside != line.front
          ? std::nullopt
          : clearance_.space_in(beside, hull(box_at(flush), box_at(world::use_range)), state);
  if (strip && strip->height() > height && strip->floor - strip->lowest_floor <= source_step)
    return Stand{0, strip->floor, {strip->lowest_floor, strip->ceiling}};

  std::optional<Stand> stand;
  std::optional<Clearance::Space> nearer;
  const int first = -static_cast<int>((flush - 1) / stride);
  for (int i = first; i <= 0 || flush + (i - 1) * stride < world::use_range; ++i) {
    const std::uint32_t sector = clearance_.sector_at(middle + out * (flush + i * stride), state);
    if (sector == no_index) break;
    if (i < 0) continue;
    auto space = clearance_.space_in(sector, box_at(flush + i * stride), state);
    if (space && space->height() <= height) space.reset();
    if (space) {
      if (!stand) stand = Stand{0, space->floor, {space->floor, space->ceiling}};
      const bool leads_on =
          nearer && std::abs(nearer->floor - space->floor) <= source_step &&
          std::min(nearer->ceiling, space->ceiling) - std::max(nearer->floor, space->floor) >
              height;
      if (!leads_on) stand->gap = i * stride;
      stand->heights = hull(stand->heights, {space->floor, space->ceiling});
    }
    nearer = space;
  }
  return stand;
}

Volumes::Reach Volumes::before_line(const Trigger& line, double depth) const {
  const double unit = 1 / options_.horizontal_scale;
  const Vec3 out = front_of(line);
  const Vec3 middle = middle_of(line);
  Interval<double> heights{clearance_.heights(line.front, false, middle).least,
                           clearance_.heights(line.front, true, middle).most};
  Reach reach;
  double gap = 0;
  bool has_place = false;
  for (const auto state : {Clearance::State::start, Clearance::State::most_open}) {
    // Nobody hits a recess that is only just wide enough.
    std::optional<Stand> stand = stand_before(line, state, 6);
    if (!stand) stand = stand_before(line, state, 0.5);
    if (!stand) continue;
    has_place = true;
    gap = std::max(gap, stand->gap);
    reach.floor = stand->floor;
    heights = hull(heights, stand->heights);
  }
  reach.is_at_hand = has_place && gap == 0;
  if (!has_place) {
    const double height = player_height / options_.vertical_scale;
    gap = std::max(stride, world::use_range - player_radius * unit - stride);
    heights = {heights.least - 2 * height, heights.most + height};
  }
  // Whoever has ridden a lift to its top must not call it down again.
  if (line.back != no_index && clearance_.mover_of(line.back, false) != no_index &&
      world_.movers[clearance_.mover_of(line.back, false)].kind == world::Mover::Kind::lift) {
    const double deck = clearance_.heights(line.back, false, middle).most - stride;
    if (deck > clearance_.heights(line.front, false, middle).most + stride)
      heights.most = std::min(heights.most, deck);
  }
  for (const Box2& slice : slices_of(in_space(line.from), in_space(line.to), 32 * unit)) {
    const Box2 base = shrunk(slice, stride, 0);
    Box2 box = hull(base, shifted(base, out * std::max(gap + stride, depth * unit)));
    // It is used from one side, or at a slant.
    if (!has_place) {
      const Vec3 side = right_of(out) * (gap - stride);
      box = hull(shifted(box, side), shifted(box, -side));
    }
    reach.volumes.push_back({on_grid(shrunk(box, 0, 1)), heights});
  }
  return reach;
}

std::vector<Volume> Volumes::in_sector(std::uint32_t sector) const {
  const double unit = 1 / options_.horizontal_scale;
  const world::Sector& own = world_.sectors[sector];
  Box2 bounds;
  double twice_area = 0;
  for (const world::Wall& wall : own.walls) {
    bounds.add(in_units(wall.from));
    twice_area += cross(in_units(wall.to), in_units(wall.from));
  }
  const Vec3 middle{(bounds.west + bounds.east) / 2, (bounds.south + bounds.north) / 2};
  const Interval<double> heights =
      sector < clearance_.sector_count()
          ? Interval(clearance_.heights(sector, false, middle).least,
                     clearance_.heights(sector, true, middle).most)
          : Interval(own.floor.plane.at(middle), own.ceiling.plane.at(middle));
  if (std::abs(twice_area) > 1.7 * bounds.width() * bounds.height())
    return {{on_grid(shrunk(bounds, inset * unit, 2 * unit)), heights}};

  std::vector<Volume> volumes;
  for (const world::Wall& wall : own.walls) {
    if (wall.neighbour == no_index || wall.blocks) continue;
    const Trigger way_in{.from = wall.to,
                         .to = wall.from,
                         .bottom = heights.least,
                         .top = heights.most,
                         .front = wall.neighbour,
                         .back = sector};
    const double opening =
        std::min(heights.most, clearance_.heights(wall.neighbour, true, middle).most) -
        std::max(heights.least, clearance_.heights(wall.neighbour, false, middle).least);
    if (opening * options_.vertical_scale < player_height) continue;
    std::ranges::copy(behind_line(way_in), std::back_inserter(volumes));
  }
  for (const world::Thing& thing : world_.things) {
    if (thing.role == world::Role::destination &&
        world::SectorFinder::holds(own, in_plan(thing.at)))
      volumes.push_back({on_grid(Box2::around(thing.at, player_radius * unit)), heights});
  }
  return volumes;
}

}  // namespace sectorkit::convert
