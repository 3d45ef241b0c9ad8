// Each segment's bounding box is listed under the horizontal strips that it reaches, sorted by its
// west side. A sweep along a strip then pairs the boxes that overlap, and a pair counts only in the
// strip where its overlap begins.

#include "geometry/strips.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "base/parallel.hpp"

namespace sectorkit::geometry {
namespace {

std::int32_t coarse(std::int64_t coordinate) { return static_cast<std::int32_t>(coordinate >> 8); }

Segment upward(Segment s) { return s.from.y < s.to.y ? s : Segment{s.to, s.from}; }

/// Of two upward segments that both span the height just above `y`, whether `a` is the eastern.
bool is_east_of(Segment a, Segment b, std::int64_t y) {
  const Point da = a.to - a.from;
  const Point db = b.to - b.from;
  const Wide xa = (Wide{a.from.x} * da.y + Wide{y - a.from.y} * da.x) * db.y;
  const Wide xb = (Wide{b.from.x} * db.y + Wide{y - b.from.y} * db.x) * da.y;
  return xa != xb ? xa > xb : cross(da, db) > 0;
}

}  // namespace

Strips::Strips(std::span<const Segment> segments) : segments_(segments) {
  if (segments.empty()) return;
  std::vector<Entry> boxes(segments.size());
  south_ = std::numeric_limits<std::int32_t>::max();
  std::int32_t north = std::numeric_limits<std::int32_t>::min();
  std::int64_t heights = 0;
  for (std::uint32_t i = 0; i < segments.size(); ++i) {
    const auto [a, b] = segments[i];
    boxes[i] = {coarse(std::min(a.x, b.x)),
                coarse(std::max(a.x, b.x)),
                coarse(std::min(a.y, b.y)),
                coarse(std::max(a.y, b.y)),
                i,
                0};
    south_ = std::min(south_, boxes[i].south);
    north = std::max(north, boxes[i].north);
    heights += std::int64_t{boxes[i].north} - boxes[i].south;
  }
  // Strips higher than the mean segment hold few copies of each.
  const std::uint64_t height = 2 * std::max(heights, std::int64_t{north} - south_) / boxes.size();
  height_bits_ = static_cast<int>(std::bit_width(height));

  boxes_ = Lists<Entry>::gather(strip_of(north) + 1, [&](const auto& file) {
    for (const Entry& box : boxes) {
      for (std::size_t s = strip_of(box.south); s <= strip_of(box.north); ++s) file(s, box);
    }
  });
  parallel_for_ranges(size(), 8, [&](std::size_t first, std::size_t last) {
    for (std::size_t strip = first; strip < last; ++strip) {
      std::ranges::sort(boxes_[strip], {}, &Entry::west);
      std::int32_t east = std::numeric_limits<std::int32_t>::min();
      for (Entry& box : boxes_[strip]) box.east_so_far = east = std::max(east, box.east);
    }
  });
}

std::uint32_t Strips::first_west_of(Point start) const {
  const std::int32_t y = coarse(start.y);
  if (y < south_ || strip_of(y) >= size()) return no_index;
  const std::span<const Entry> boxes = boxes_[strip_of(y)];
  const Entry* best = nullptr;
  for (auto box = std::ranges::upper_bound(boxes, coarse(start.x), {}, &Entry::west);
       box != boxes.begin();) {
    --box;
    if (best != nullptr && box->east_so_far < best->west) break;
    if (y < box->south || y > box->north) continue;
    const Segment s = upward(segments_[box->segment]);
    if (s.from.y > start.y || s.to.y <= start.y || side_of(s.from, s.to, start) >= 0) continue;
    if (best == nullptr || is_east_of(s, upward(segments_[best->segment]), start.y)) best = &*box;
  }
  return best != nullptr ? best->segment : no_index;
}

}  // namespace sectorkit::geometry
