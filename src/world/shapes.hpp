#pragma once

#include <span>
#include <utility>
#include <vector>

#include "world/world.hpp"

namespace sectorkit::world {

/// The face that lies in a plane, looking up or down. Equal planes give equal points.
[[nodiscard]] Face flat_face(const Plane& plane, bool looks_up, const Surface& surface);

/// The upright face through two places, looking to the left of the way from one to the other.
[[nodiscard]] Face upright_face(Vec3 from, Vec3 to, const Surface& surface);

/// The body between two planes over a convex outline, whose corners run clockwise and whose
/// heights are ignored. Face 0 is its top, face 1 its bottom, and face 2 + i starts at corner i.
/// All have `surface`, for the caller to change.
[[nodiscard]] Solid prism(std::span<const Vec3> outline, const Plane& bottom, const Plane& top,
                          const Surface& surface = {});

/// A prism `thickness` across, centred on a line. Face 2 looks to the line's right and face 4 to
/// its left.
[[nodiscard]] Solid panel(Vec3 from, Vec3 to, double thickness, const Plane& bottom,
                          const Plane& top, const Surface& surface = {});

/// Convex outlines, clockwise, that together cover what closed loops of lines enclose.
[[nodiscard]] std::vector<std::vector<Vec3>> convex_outlines(
    std::span<const geometry::Segment> loops, std::string_view where);
[[nodiscard]] std::vector<std::vector<Vec3>> convex_outlines(const Sector& sector,
                                                             std::string_view where);

/// The corners of each face, counterclockwise as seen from outside. A face that does not touch the
/// body, or repeats an earlier one, has none; so have all if the body has no volume.
[[nodiscard]] std::vector<std::vector<Vec3>> corners_of(std::span<const Face> faces);

/// Keeps the part of a convex polygon where `excess`, a linear function of place, is not positive.
template <class Excess>
void clip(std::vector<Vec3>& polygon, const Excess& excess) {
  constexpr double tolerance = 1e-6;
  bool any_outside = false;
  for (const Vec3 corner : polygon) any_outside |= excess(corner) > tolerance;
  if (!any_outside) return;
  // What is kept goes behind the old corners, so that further cuts need no more memory.
  const std::size_t count = polygon.size();
  if (polygon.capacity() <= 2 * count) polygon.reserve(2 * count + 4);
  double there = excess(polygon[0]);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 from = polygon[i];
    const Vec3 to = polygon[i + 1 < count ? i + 1 : 0];
    const double here = std::exchange(there, excess(to));
    if (here <= tolerance) polygon.push_back(from);
    if (std::min(here, there) < -tolerance && std::max(here, there) > tolerance) {
      polygon.push_back(from + (to - from) * (here / (here - there)));
    }
  }
  polygon.erase(polygon.begin(), polygon.begin() + static_cast<std::ptrdiff_t>(count));
  if (polygon.size() < 3) polygon.clear();
}

}  // namespace sectorkit::world
