#include "world/overlaps.hpp"

#include <algorithm>
#include <set>

namespace sectorkit::world {
namespace {

/// In map units. Engines round slopes and crossings by less.
constexpr double sliver = 0.25;

bool is_sliver(const Plan& plan, std::uint32_t face) {
  double twice_area = 0;
  double perimeter = 0;
  for (const std::uint32_t half : plan.border_of(face)) {
    const geometry::Vec3 from = in_space(plan.lines().from(half));
    const geometry::Vec3 to = in_space(plan.lines().to(half));
    twice_area += cross(to, from).z;
    perimeter += length(to - from);
  }
  return twice_area < sliver * perimeter;
}

bool share_space(const Plan& plan, std::uint32_t face, const Sector& a, const Sector& b) {
  return std::ranges::any_of(plan.border_of(face), [&](std::uint32_t half) {
    const Point from = plan.lines().from(half);
    const Point to = plan.lines().to(half);
    return std::ranges::any_of(
        std::array{in_space(from), (in_space(from) + in_space(to)) * 0.5}, [&](Vec3 at) {
          return std::min(a.ceiling.plane.at(at), b.ceiling.plane.at(at)) >
                 std::max(a.floor.plane.at(at), b.floor.plane.at(at)) + sliver;
        });
  });
}

}  // namespace

Interval<double> clearance(const Plan& plan, std::uint32_t face, const Plane& upper,
                           const Plane& lower) {
  Interval<double> range{unbounded, -unbounded};
  for (const std::uint32_t half : plan.border_of(face)) {
    const Point corner = plan.lines().from(half);
    const double height = upper.at(corner) - lower.at(corner);
    range = hull(range, {height, height});
    if (upper.is_level() && lower.is_level()) break;
  }
  return range;
}

std::vector<std::array<std::uint32_t, 2>> find_overlaps(const World& world, const Plan& plan) {
  std::set<std::array<std::uint32_t, 2>> pairs;
  for (std::uint32_t face = 0; face < plan.lines().face_count; ++face) {
    const auto sectors = plan.sectors_of(face);
    if (sectors.size() < 2 || is_sliver(plan, face)) continue;
    for (std::size_t i = 0; i < sectors.size(); ++i) {
      for (std::size_t j = i + 1; j < sectors.size(); ++j) {
        if (share_space(plan, face, world.sectors[sectors[i]], world.sectors[sectors[j]])) {
          pairs.insert({sectors[i], sectors[j]});
        }
      }
    }
  }
  return {pairs.begin(), pairs.end()};
}

}  // namespace sectorkit::world
