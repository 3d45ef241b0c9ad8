#include "world/sector_finder.hpp"

#include <algorithm>

namespace sectorkit::world {

SectorFinder::SectorFinder(const World& world) {
  std::vector<Edge> edges;
  for (std::uint32_t sector = 0; sector < world.sectors.size(); ++sector) {
    for (const Wall& wall : world.sectors[sector].walls) {
      if (wall.from.y < wall.to.y) edges.push_back({wall.from, wall.to, sector});
      if (wall.from.y > wall.to.y) edges.push_back({wall.to, wall.from, sector});
    }
  }
  if (edges.empty()) return;
  south_ = edges[0].low.y;
  std::int64_t north = south_;
  std::int64_t total_rise = 0;
  for (const Edge& edge : edges) {
    south_ = std::min(south_, edge.low.y);
    north = std::max(north, edge.high.y);
    total_rise += edge.high.y - edge.low.y;
  }
  // Rows as high as the mean edge hold each edge about twice.
  row_height_ = std::max(total_rise, north - south_) / size32(edges) + 1;
  rows_ = Lists<Edge>::gather(row_of(north) + 1, [&](const auto& file) {
    for (const Edge& edge : edges) {
      const std::size_t last = row_of(edge.high.y - 1);
      for (std::size_t row = row_of(edge.low.y); row <= last; ++row) file(row, edge);
    }
  });
}

bool SectorFinder::holds(const Sector& sector, Point place) {
  return std::ranges::count_if(sector.walls,
                               [&](const Wall& wall) {
                                 return Edge{wall.from, wall.to}.is_east_of(place) ||
                                        Edge{wall.to, wall.from}.is_east_of(place);
                               }) %
             2 ==
         1;
}

std::vector<std::uint32_t> SectorFinder::at(Point place) const {
  std::vector<std::uint32_t> inside;
  if (place.y < south_ || row_of(place.y) >= rows_.size()) return inside;
  // A row lists its edges sector by sector, so two crossings of one sector follow each other.
  for (const Edge& edge : rows_[row_of(place.y)]) {
    if (!edge.is_east_of(place)) continue;
    if (!inside.empty() && inside.back() == edge.sector) {
      inside.pop_back();
    } else {
      inside.push_back(edge.sector);
    }
  }
  return inside;
}

}  // namespace sectorkit::world
