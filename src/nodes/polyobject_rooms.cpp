// A line through a convex outline splits one of its edges or, if it runs from corner to corner,
// the chord that cuts one of those corners off. So the edges and those chords guard an outline.

#include "nodes/polyobject_rooms.hpp"

#include <algorithm>
#include <map>

#include "base/disjoint_sets.hpp"
#include "geometry/arrangement.hpp"
#include "geometry/vector.hpp"

namespace sectorkit::nodes {
namespace {

using geometry::Point;
using geometry::Segment;

/// A larger room is a hall, which must be split in any case.
constexpr std::size_t max_room_edges = 64;
/// Far more than a level has. Each costs a pass over the lines.
constexpr std::size_t max_guarded_polyobjects = 1024;

struct Polyobject {
  std::optional<Point> anchor;
  std::optional<Point> spot;
  std::vector<Segment> edges;
};

/// By number. Hexen's things and ZDoom's both count, as in ZDoom's engines.
std::map<int, Polyobject> find_polyobjects(const doom::Level& level,
                                           std::span<const std::uint32_t> moving) {
  std::map<int, Polyobject> found;
  // In Doom, 3001 and 3002 are monsters.
  const bool has_hexen_things = std::ranges::count(level.things, 3000, &doom::Thing::type) != 0;
  for (const doom::Thing& thing : level.things) {
    const int kind = thing.type - (has_hexen_things && thing.type < 9300 ? 3000 : 9300);
    if (kind == 0) found[thing.angle].anchor = thing.at;
    if (kind == 1 || kind == 2 || thing.type == 9303) found[thing.angle].spot = thing.at;
  }
  DisjointSets joined(level.vertices.size());
  for (const std::uint32_t line : moving)
    joined.join(level.linedefs[line].from, level.linedefs[line].to);
  std::map<std::uint32_t, int> numbers;
  for (const std::uint32_t index : moving) {
    const doom::Linedef& line = level.linedefs[index];
    if (line.special != 0)
      numbers.emplace(joined.find(line.from), level.has_hexen_specials() ? line.args[0] : line.tag);
  }
  for (const std::uint32_t index : moving) {
    const auto number = numbers.find(joined.find(level.linedefs[index].from));
    if (number != numbers.end())
      found[number->second].edges.push_back(level.segment_of(level.linedefs[index]));
  }
  return found;
}

/// The half-edge that a ray to the east of `point` meets first, with the point on its right.
std::uint32_t half_edge_east_of(const geometry::Arrangement& lines, Point point) {
  std::uint32_t nearest = no_index;
  double least = 0;
  for (std::uint32_t half = 0; half < lines.origins.size(); ++half) {
    const geometry::Vec2 from = geometry::Vec2::of(lines.from(half) - point);
    const geometry::Vec2 to = geometry::Vec2::of(lines.to(half) - point);
    if (from.y <= 0 || to.y > 0) continue;
    // Half a step to the north, the ray passes through no vertex.
    const double distance = from.x + (to.x - from.x) * (from.y - 0.5) / (from.y - to.y);
    if (distance <= 0 || (nearest != no_index && distance >= least)) continue;
    nearest = half;
    least = distance;
  }
  return nearest;
}

void guard_outline(std::span<const Point> corners, std::vector<Segment>& guards) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    for (const std::size_t step : {1, 2}) {
      const Segment guard{corners[i], corners[(i + step) % corners.size()]};
      if (guard.from != guard.to) guards.push_back(guard);
    }
  }
}

}  // namespace

std::vector<Segment> polyobject_guards(const doom::Level& level,
                                       std::span<const std::uint32_t> moving) {
  std::vector<Segment> guards;
  if (moving.empty()) return guards;
  std::vector<Segment> segments;
  for (const doom::Linedef& line : level.linedefs) segments.push_back(level.segment_of(line));
  const geometry::Arrangement lines = geometry::arrange(segments, level.source.where);

  std::size_t count = 0;
  for (const auto& [number, polyobject] : find_polyobjects(level, moving)) {
    if (!polyobject.anchor || !polyobject.spot || polyobject.edges.empty()) continue;
    if (++count > max_guarded_polyobjects) break;
    const Point shift = *polyobject.spot - *polyobject.anchor;
    Point sum;
    for (const Segment& edge : polyobject.edges) sum = sum + edge.from;
    const auto size = static_cast<std::int64_t>(polyobject.edges.size());
    const Point middle = Point{sum.x / size, sum.y / size} + shift;
    const std::uint32_t first = half_edge_east_of(lines, middle);
    if (first == no_index) continue;

    std::vector<Point> room{lines.from(first)};
    for (std::uint32_t half = lines.next[first]; half != first && room.size() <= max_room_edges;
         half = lines.next[half])
      room.push_back(lines.from(half));
    if (room.size() <= max_room_edges) guard_outline(room, guards);
    for (const Segment& edge : polyobject.edges) {
      if (edge.from != edge.to) guards.push_back({edge.from + shift, edge.to + shift});
    }
  }
  return guards;
}

}  // namespace sectorkit::nodes
