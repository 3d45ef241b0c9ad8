#include "support/cameras.hpp"

#include <algorithm>
#include <numbers>
#include <random>
#include <unordered_map>

#include "world/mesh.hpp"

namespace sectorkit::test {
namespace {

using world::Facet;
using world::Vec3;

struct Target {
  std::array<Vec3, 3> corners;
  bool is_drawn = false;
  bool stops = false;
};

/// Gives skies and undrawn surfaces facets too, which are known by having no texture.
world::World sealed(world::World world) {
  const auto seal = [](world::Surface& surface) {
    if (surface.look == world::Look::none || surface.look == world::Look::sky) {
      surface = {world::Look::opaque};
    }
  };
  for (world::Sector& sector : world.sectors) {
    seal(sector.floor.surface);
    seal(sector.ceiling.surface);
    for (world::Wall& wall : sector.walls) {
      seal(wall.upper);
      seal(wall.lower);
      if (wall.neighbour == no_index || wall.middle.look == world::Look::sky) seal(wall.middle);
    }
  }
  return world;
}

/// How far along a ray it meets a triangle, from either side; negative if it misses.
double distance_to(const Target& target, Vec3 from, Vec3 direction) {
  const auto& [a, b, c] = target.corners;
  const double u = dot(direction, cross(a - from, b - from));
  const double v = dot(direction, cross(b - from, c - from));
  const double w = dot(direction, cross(c - from, a - from));
  if (std::min({u, v, w}) * std::max({u, v, w}) <= 0) return -1;
  return dot(a - from, cross(b - a, c - a)) / (u + v + w);
}

/// Triangles filed under the squares that their bounding boxes touch.
class Range {
 public:
  void add(const Target& target) {
    const auto [west, east] = std::ranges::minmax(target.corners, {}, &Vec3::x);
    const auto [south, north] = std::ranges::minmax(target.corners, {}, &Vec3::y);
    for (std::int64_t x = square(west.x); x <= square(east.x); ++x) {
      for (std::int64_t y = square(south.y); y <= square(north.y); ++y) {
        squares_[key(x, y)].push_back(target);
      }
    }
  }

  void cast(Vec3 from, Vec3 direction, std::vector<Glimpse>& glimpses) const {
    constexpr double farthest = 1 << 17;
    constexpr double hair = 1e-6;
    double end = farthest;
    std::vector<std::pair<double, const Target*>> met;
    for (double along = 0; along < end;) {
      const Vec3 at = from + direction * along;
      if (const auto found = squares_.find(key(square(at.x), square(at.y)));
          found != squares_.end()) {
        for (const Target& target : found->second) {
          const double distance = distance_to(target, from, direction);
          if (distance <= 0) continue;
          if (target.stops) end = std::min(end, distance + hair);
          met.emplace_back(distance, &target);
        }
      }
      along += std::min(to_border(at.x, direction.x), to_border(at.y, direction.y)) + hair;
    }
    for (const auto& [distance, target] : met) {
      const auto& [a, b, c] = target->corners;
      if (distance < end && target->is_drawn && dot(cross(b - a, c - a), direction) < 0) {
        glimpses.push_back({target->corners, from + direction * distance});
      }
    }
  }

 private:
  static constexpr double side = 128;

  static std::int64_t square(double at) { return static_cast<std::int64_t>(std::floor(at / side)); }
  static std::int64_t key(std::int64_t x, std::int64_t y) { return x * 1'000'003 + y; }
  static double to_border(double at, double rate) {
    const double past = at - std::floor(at / side) * side;
    return rate == 0 ? world::unbounded : rate > 0 ? (side - past) / rate : past / -rate;
  }

  std::unordered_map<std::int64_t, std::vector<Target>> squares_;
};

}  // namespace

std::vector<View> sample_views(const world::World& world, int eyes, int rays, std::uint32_t seed) {
  const world::World shell = sealed(world);
  Range range;
  std::vector<std::pair<std::array<Vec3, 3>, std::uint32_t>> floors;
  std::vector<double> area_so_far{0};
  for (const Facet& facet : visible_facets(shell, {shell.sectors, shell.where})) {
    for (const auto& [i, j, k] : triangles_of(facet)) {
      const std::array corners{facet.corners[i], facet.corners[j], facet.corners[k]};
      const bool is_drawn = facet.surface.texture != no_index;
      range.add(
          {corners, is_drawn, facet.part != Facet::Part::mask && facet.part != Facet::Part::solid});
      if (facet.part != Facet::Part::floor || !is_drawn) continue;
      floors.emplace_back(corners, facet.sector);
      area_so_far.push_back(area_so_far.back() +
                            cross(corners[1] - corners[0], corners[2] - corners[0]).z);
    }
  }
  if (floors.empty()) return {};

  std::mt19937 generator(seed);
  const auto random = [&] { return (static_cast<double>(generator()) + 0.5) / 4294967296.0; };
  std::vector<View> views(eyes);
  for (View& view : views) {
    const auto chosen = std::ranges::lower_bound(area_so_far, random() * area_so_far.back());
    const auto& [corners, sector] = floors[chosen - area_so_far.begin() - 1];
    const auto [low, high] = std::minmax({random(), random()});
    view.eye = corners[0] * low + corners[1] * (high - low) + corners[2] * (1 - high);
    view.eye.z += (world.sectors[sector].ceiling.plane.at(view.eye) - view.eye.z) * random();
    for (int ray = 0; ray < rays; ++ray) {
      const double angle = 2 * std::numbers::pi * random();
      // Most rays are nearly level, as those go farthest.
      const double slope = std::pow(2 * random() - 1, 5);
      range.cast(view.eye, {std::cos(angle), std::sin(angle), slope}, view.glimpses);
    }
  }
  return views;
}

}  // namespace sectorkit::test
