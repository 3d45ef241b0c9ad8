// Any line between two areas stays within the shape that one's bounding box sweeps as it changes
// evenly into the other's. A place outside all such shapes cannot matter to the pairs.

#include "sight/lines/corridors.hpp"

#include <algorithm>

namespace sectorkit::sight {
namespace {

using geometry::Box2;

/// Testing a place against more pairs would cost more than it can save.
constexpr std::size_t most_pairs = 2048;
/// In map units, and far above any rounding.
constexpr double corridor_margin = 1;

/// Whether a place is in a box at some moment while that changes evenly into another.
bool is_swept(const Box2& from, const Box2& to, geometry::Vec2 place) {
  double first = 0;
  double last = 1;
  // Keeps the moments at which the place is not beyond one side.
  const auto keep = [&](double room_before, double room_after) {
    if (room_before < 0 && room_after < 0) last = -1;
    if ((room_before < 0) == (room_after < 0)) return;
    const double moment = room_before / (room_before - room_after);
    if (room_before < 0) first = std::max(first, moment);
    if (room_after < 0) last = std::min(last, moment);
  };
  keep(place.x - from.west, place.x - to.west);
  keep(from.east - place.x, to.east - place.x);
  keep(place.y - from.south, place.y - to.south);
  keep(from.north - place.y, to.north - place.y);
  return first <= last;
}

}  // namespace

Corridors::Corridors(const Layout& layout, std::span<const std::array<std::uint32_t, 2>> pairs)
    : is_everywhere_(pairs.size() > most_pairs) {
  if (is_everywhere_) return;
  std::vector<Box2> boxes(layout.area_count);
  for (std::uint32_t half = 0; half < layout.origins.size(); ++half) {
    if (layout.label(half) == no_index) continue;
    const geometry::Vec2 at = in_units(layout.from(half));
    for (const std::uint32_t area : layout.areas[layout.label(half)]) boxes[area].add(at);
  }
  for (const auto& pair : pairs) {
    const Box2& from = boxes[pair[0]];
    const Box2& to = boxes[pair[1]];
    if (!from.is_empty() && !to.is_empty())
      ends_.push_back({from.grown(corridor_margin), to.grown(corridor_margin)});
  }
}

bool Corridors::may_hold(geometry::Point place) const {
  return is_everywhere_ || std::ranges::any_of(ends_, [&](const std::array<Box2, 2>& ends) {
           return is_swept(ends[0], ends[1], in_units(place));
         });
}

}  // namespace sectorkit::sight
