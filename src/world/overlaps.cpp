#include "world/overlaps.hpp"

#include <algorithm>
#include <set>

namespace sectorkit::world {
namespace {

/// In map units. Engines round slopes and crossings by less.
constexpr double sliver = 0.25;

bool is_sliver(const SectorArrangement& arrangement, std::uint32_t face) {
  double twice_area = 0;
  double perimeter = 0;
  for (const std::uint32_t half : arrangement.border_of(face)) {
    const geometry::Vec3 from = in_space(arrangement.lines().from(half));
    const geometry::Vec3 to = in_space(arrangement.lines().to(half));
    twice_area += cross(to, from).z;
    perimeter += length(to - from);
  }
  return twice_area < sliver * perimeter;
}

bool share_space(const SectorArrangement& arrangement, std::uint32_t face, const Sector& a,
                 const Sector& b) {
  return std::ranges::any_of(arrangement.border_of(face), [&](std::uint32_t half) {
    const Point from = arrangement.lines().from(half);
    const Point to = arrangement.lines().to(half);
    return std::ranges::any_of(
        std::array{in_space(from), (in_space(from) + in_space(to)) * 0.5}, [&](Vec3 at) {
          return std::min(a.ceiling.plane.at(at), b.ceiling.plane.at(at)) >
                 std::max(a.floor.plane.at(at), b.floor.plane.at(at)) + sliver;
        });
  });
}

}  // namespace

Interval<double> clearance(const SectorArrangement& arrangement, std::uint32_t face,
                           const Plane& upper, const Plane& lower) {
  Interval<double> range{unbounded, -unbounded};
  for (const std::uint32_t half : arrangement.border_of(face)) {
    const Point corner = arrangement.lines().from(half);
    const double height = upper.at(corner) - lower.at(corner);
    range = hull(range, {height, height});
    if (upper.is_level() && lower.is_level()) break;
  }
  return range;
}

std::vector<std::array<std::uint32_t, 2>> find_overlaps(const World& world,
                                                        const SectorArrangement& arrangement) {
  std::set<std::array<std::uint32_t, 2>> pairs;
  for (std::uint32_t face = 0; face < arrangement.lines().face_count; ++face) {
    const auto sectors = arrangement.sectors_of(face);
    if (sectors.size() < 2 || is_sliver(arrangement, face)) continue;
    for (std::size_t i = 0; i < sectors.size(); ++i) {
      for (std::size_t j = i + 1; j < sectors.size(); ++j) {
        if (share_space(arrangement, face, world.sectors[sectors[i]], world.sectors[sectors[j]])) {
          pairs.insert({sectors[i], sectors[j]});
        }
      }
    }
  }
  return {pairs.begin(), pairs.end()};
}

}  // namespace sectorkit::world
