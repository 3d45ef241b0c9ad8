#include "world/sector_finder.hpp"

#include <algorithm>
#include <bit>

namespace sectorkit::world {

SectorFinder::SectorFinder(const World& world) {
  std::size_t count = 0;
  for (const Sector& sector : world.sectors) count += sector.walls.size();
  std::vector<Edge> edges;
  edges.reserve(count);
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
  // Rows about as high as the mean edge hold each edge about twice.
  const std::uint64_t mean_rise = std::max(total_rise, north - south_) / size32(edges);
  row_bits_ = static_cast<int>(std::bit_width(mean_rise));
  rows_ = Lists<Edge>::gather(row_of(north) + 1, [&](const auto& file) {
    for (const Edge& edge : edges) {
      const std::size_t last = row_of(edge.high.y - 1);
      for (std::size_t row = row_of(edge.low.y); row <= last; ++row) file(row, edge);
    }
  });
}

bool SectorFinder::holds(const Sector& sector, Point place) {
  unsigned crossings = 0;
  for (const Wall& wall : sector.walls) {
    crossings += Edge{wall.from, wall.to}.crossings_east_of(place) +
                 Edge{wall.to, wall.from}.crossings_east_of(place);
  }
  return crossings % 2 == 1;
}

std::vector<std::uint32_t> SectorFinder::at(Point place) const {
  std::vector<std::uint32_t> inside;
  if (place.y < south_ || row_of(place.y) >= rows_.size()) return inside;
  // A row lists its edges sector by sector.
  const std::span<const Edge> edges = rows_[row_of(place.y)];
  unsigned parity = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    parity ^= edges[i].crossings_east_of(place);
    const bool is_last = i + 1 == edges.size() || edges[i + 1].sector != edges[i].sector;
    if ((parity & static_cast<unsigned>(is_last)) == 0) continue;
    inside.push_back(edges[i].sector);
    parity = 0;
  }
  return inside;
}

}  // namespace sectorkit::world
