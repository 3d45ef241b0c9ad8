#include "world/sector_finder.hpp"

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
  rows_ = geometry::EdgeRows(edges);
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
  // A row lists its edges sector by sector.
  const std::span<const Edge> edges = rows_.around(place.y);
  unsigned parity = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    parity ^= edges[i].crossings_east_of(place);
    const bool is_last = i + 1 == edges.size() || edges[i + 1].owner != edges[i].owner;
    if ((parity & static_cast<unsigned>(is_last)) == 0) continue;
    inside.push_back(edges[i].owner);
    parity = 0;
  }
  return inside;
}

}  // namespace sectorkit::world
