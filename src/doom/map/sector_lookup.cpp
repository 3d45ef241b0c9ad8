#include "doom/map/sector_lookup.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>

namespace sectorkit::doom {

using geometry::Point;

std::vector<std::uint32_t> sectors_at(const Level& level, std::span<const Point> points) {
  const auto y_of = [&](std::uint32_t point) { return points[point].y; };
  std::vector<std::uint32_t> by_y(points.size());
  std::iota(by_y.begin(), by_y.end(), 0U);
  std::ranges::sort(by_y, {}, y_of);

  std::vector<std::uint32_t> sectors(points.size(), no_index);
  // Where the line is met, and then its slope, which decides among lines that leave one vertex.
  using Hit = std::pair<double, double>;
  std::vector<Hit> nearest(points.size(), {std::numeric_limits<double>::infinity(), 0});
  for (const Linedef& line : level.linedefs) {
    auto [low, high] = level.segment_of(line);
    std::uint32_t east = level.sector_of(line.front);
    std::uint32_t west = level.sector_of(line.back);
    if (east == west || low.y == high.y) continue;
    if (low.y > high.y) {
      std::swap(low, high);
      std::swap(east, west);
    }
    const double slope = static_cast<double>(high.x - low.x) / static_cast<double>(high.y - low.y);
    for (auto point = std::ranges::lower_bound(by_y, low.y, {}, y_of);
         point != by_y.end() && y_of(*point) < high.y; ++point) {
      const Point offset = low - points[*point];
      const Hit hit{static_cast<double>(offset.x) - slope * static_cast<double>(offset.y), slope};
      if (hit.first <= 0 || hit >= nearest[*point]) continue;
      nearest[*point] = hit;
      sectors[*point] = west;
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
