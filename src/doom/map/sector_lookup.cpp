#include "doom/map/sector_lookup.hpp"

#include <algorithm>
#include <limits>
#include <optional>

#include "geometry/edge_rows.hpp"

namespace sectorkit::doom {

using geometry::Point;

std::vector<std::uint32_t> sectors_at(const Level& level, std::span<const Point> points) {
  if (points.empty()) return {};
  // An edge's owner is the sector to its west.
  std::vector<geometry::EdgeRows::Edge> edges;
  edges.reserve(level.linedefs.size());
  for (const Linedef& line : level.linedefs) {
    const auto [from, to] = level.segment_of(line);
    const std::uint32_t front = level.sector_of(line.front);
    const std::uint32_t back = level.sector_of(line.back);
    if (front == back) continue;
    if (from.y < to.y) edges.push_back({from, to, back});
    if (from.y > to.y) edges.push_back({to, from, front});
  }
  const geometry::EdgeRows rows(edges);

  std::vector<std::uint32_t> sectors(points.size(), no_index);
  for (std::size_t i = 0; i < points.size(); ++i) {
    // Where the line is met, and then its slope, which decides among lines that leave one vertex.
    using Hit = std::pair<double, double>;
    Hit nearest{std::numeric_limits<double>::infinity(), 0};
    for (const auto& [low, high, west] : rows.around(points[i].y)) {
      if (points[i].y < low.y || points[i].y >= high.y) continue;
      const double slope =
          static_cast<double>(high.x - low.x) / static_cast<double>(high.y - low.y);
      const Point offset = low - points[i];
      const Hit hit{static_cast<double>(offset.x) - slope * static_cast<double>(offset.y), slope};
      if (hit.first <= 0 || hit >= nearest) continue;
      nearest = hit;
      sectors[i] = west;
    }
  }
  return sectors;
}

std::vector<double> floor_areas(const Level& level) {
  std::vector<double> areas(level.sectors.size());
  // Measuring from one of its own corners keeps an unclosed sector's area near the truth.
  std::vector<std::optional<Point>> corners(areas.size());
  const auto add = [&](std::uint32_t sector, Point from, Point to) {
    if (sector == no_index) return;
    if (!corners[sector]) corners[sector] = from;
    const geometry::Wide twice = geometry::cross(to - *corners[sector], from - *corners[sector]);
    areas[sector] += static_cast<double>(twice) / (2 * geometry::unit * geometry::unit);
  };
  for (const Linedef& line : level.linedefs) {
    const geometry::Segment segment = level.segment_of(line);
    add(level.sector_of(line.front), segment.from, segment.to);
    add(level.sector_of(line.back), segment.to, segment.from);
  }
  for (double& area : areas) area = std::max(area, 0.0);
  return areas;
}

}  // namespace sectorkit::doom
