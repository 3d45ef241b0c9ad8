#include "risen3d/outline.hpp"

#include <algorithm>

#include "geometry/box_grid.hpp"

namespace sectorkit::risen3d {
namespace {

/// Leads out of side `i`, and is as long as that side.
Vec3 outwards(Outline outline, std::size_t i) {
  return right_of(outline[i] - outline[(i + 1) % outline.size()]);
}

bool has_separating_side(Outline outline, Outline other) {
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 out = normalized(outwards(outline, i));
    const auto is_beyond = [&](Vec3 corner) { return dot(out, corner - outline[i]) > -1e-3; };
    if (std::ranges::all_of(other, is_beyond)) return true;
  }
  return false;
}

}  // namespace

double clearance(Outline outline, Vec3 place) {
  const geometry::Box2 box = geometry::Box2::around(outline);
  double gap =
      std::max({box.west - place.x, place.x - box.east, box.south - place.y, place.y - box.north});
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3 out = outwards(outline, i);
    if (out == Vec3{}) continue;
    gap = std::max(gap, dot(out, place - outline[i]) / (std::abs(out.x) + std::abs(out.y)));
  }
  return gap;
}

double distance_to(Outline line, Vec3 place) {
  const Vec3 along = line.back() - line.front();
  const Vec3 offset = Vec3{place.x, place.y} - line.front();
  const double share = along == Vec3{} ? 0 : dot(offset, along) / dot(along, along);
  return length(offset - along * std::clamp(share, 0.0, 1.0));
}

bool overlap(Outline a, Outline b) {
  return !has_separating_side(a, b) && !has_separating_side(b, a);
}

}  // namespace sectorkit::risen3d
