#include "nodes/sketch.hpp"

#include <algorithm>
#include <bit>

#include "doom/map/polyobjects.hpp"
#include "nodes/polyobject_rooms.hpp"

namespace sectorkit::nodes {
namespace {

std::uint8_t sides_of(const doom::Linedef& line) {
  return (line.front == no_index ? no_sides : front) | (line.back == no_index ? no_sides : back);
}

bool is_unseen(const doom::Level& level, const doom::Linedef& line) {
  if (line.front == no_index || line.back == no_index) return false;
  const auto is_bare = [&](std::uint32_t index) {
    const doom::Sidedef& side = level.sidedefs[index];
    return side.upper == "-" && side.middle == "-" && side.lower == "-";
  };
  // The automap shows secret lines and teleporters.
  constexpr std::uint32_t flags = doom::Linedef::two_sided | doom::Linedef::secret;
  return level.sector_of(line.front) == level.sector_of(line.back) && line.special == 0 &&
         line.tag == 0 && (line.flags & flags) == doom::Linedef::two_sided && is_bare(line.front) &&
         is_bare(line.back);
}

void add_frame(std::vector<geometry::Segment>& segments) {
  constexpr std::int64_t margin = 64 * geometry::unit;
  geometry::Point low;
  geometry::Point high;
  if (!segments.empty()) low = high = segments[0].from;
  for (const auto& [from, to] : segments) {
    low = {std::min({low.x, from.x, to.x}), std::min({low.y, from.y, to.y})};
    high = {std::max({high.x, from.x, to.x}), std::max({high.y, from.y, to.y})};
  }
  low = low - geometry::Point{margin, margin};
  high = high + geometry::Point{margin, margin};
  const std::array<geometry::Point, 4> corners{{low, {low.x, high.y}, high, {high.x, low.y}}};
  for (std::size_t i = 0; i < 4; ++i) segments.push_back({corners[i], corners[(i + 1) % 4]});
}

}  // namespace

Sketch sketch_of(const doom::Level& level, std::span<const doom::BuilderEffect> effects,
                 const std::vector<bool>& is_self_referencing, bool omits_unseen) {
  const std::uint32_t count = size32(level.linedefs);
  const std::vector<std::uint32_t> moving = doom::polyobject_lines(level);
  omits_unseen &= level.format == doom::Format::doom && moving.empty();
  std::vector<geometry::Segment> segments;
  std::vector<std::uint8_t> sides(count);
  segments.reserve(count + 4);
  for (std::uint32_t i = 0; i < count; ++i) {
    const doom::Linedef& line = level.linedefs[i];
    segments.push_back(level.segment_of(line));
    if (segments[i].from == segments[i].to) continue;
    if (omits_unseen && !is_self_referencing[i] && is_unseen(level, line)) continue;
    sides[i] = sides_of(line);
  }

  std::vector<bool> stays_whole(count);
  for (const std::uint32_t line : moving) stays_whole[line] = true;
  for (const doom::BuilderEffect& effect : effects) {
    if (effect.stays_whole) stays_whole[effect.linedef] = true;
    if (effect.hides_front) sides[effect.linedef] &= back;
    if (effect.hides_back) sides[effect.linedef] &= front;
  }
  const std::vector<geometry::Segment> guards = polyobject_guards(level, moving);
  segments.insert(segments.end(), guards.begin(), guards.end());
  add_frame(segments);

  Sketch sketch{Lines(std::move(segments))};
  sketch.pieces.reserve(count + guards.size());
  for (std::uint32_t i = 0; i < count; ++i) {
    sketch.has_all_sides &= sides[i] == sides_of(level.linedefs[i]);
    const float cost =
        static_cast<float>(std::popcount(sides[i])) * (stays_whole[i] ? precious : 1);
    if (sides[i] != no_sides) sketch.pieces.push_back(sketch.lines.piece_of(i, sides[i], cost));
  }
  for (std::uint32_t i = 0; i < guards.size() && !sketch.pieces.empty(); ++i)
    sketch.pieces.push_back(sketch.lines.piece_of(count + i, no_sides, precious));
  return sketch;
}

}  // namespace sectorkit::nodes
