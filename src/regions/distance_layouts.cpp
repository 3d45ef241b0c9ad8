#include <algorithm>
#include <numeric>

#include "base/disjoint_sets.hpp"
#include "regions/cover.hpp"
#include "regions/layouts.hpp"

namespace sectorkit::regions {
namespace {

/// Cells of one region, side by side in a row.
struct Run {
  int first = 0;
  int last = 0;
  int region = 0;
};

/// Lets regions draw each other if the centres of two of their cells are closer than `distance`.
void mask_by_distance(Regions& regions, double distance) {
  const Grid& grid = regions.grid;
  std::vector<std::vector<Run>> rows(grid.height);
  for (std::uint32_t cell = 0; cell < grid.size(); ++cell) {
    const int region = regions.cells[cell];
    if (region == no_region) continue;
    const int column = grid.column_of(cell);
    std::vector<Run>& runs = rows[grid.row_of(cell)];
    if (column == 0 || regions.cells[cell - 1] != region) runs.push_back({column, column, region});
    runs.back().last = column;
    regions.masks[region] |= bit_of(region);
  }
  for (int row = 0; row < grid.height; ++row) {
    for (int rise = 0; rise < distance && row + rise < grid.height; ++rise) {
      const double reach = std::sqrt(distance * distance - 1.0 * rise * rise);
      const std::vector<Run>& others = rows[row + rise];
      auto nearest = others.begin();
      for (const Run& run : rows[row]) {
        while (nearest != others.end() && run.first - nearest->last >= reach) ++nearest;
        for (auto other = nearest; other != others.end() && other->first - run.last < reach;
             ++other) {
          regions.masks[run.region] |= bit_of(other->region);
          regions.masks[other->region] |= bit_of(run.region);
        }
      }
    }
  }
}

/// Joins the sectors between which one can walk both ways, as the level starts.
DisjointSets connected_floors(const world::World& world) {
  constexpr double highest_step = 24;
  DisjointSets floors(world.sectors.size());
  for (std::uint32_t index = 0; index < world.sectors.size(); ++index) {
    const world::Sector& here = world.sectors[index];
    for (const world::Wall& wall : here.walls) {
      if (wall.neighbour == no_index || wall.blocks) continue;
      const world::Sector& there = world.sectors[wall.neighbour];
      const Vec3 at = (in_space(wall.from) + in_space(wall.to)) * 0.5;
      const auto [low, high] = std::minmax({here.floor.plane.at(at), there.floor.plane.at(at)});
      const double top = std::min(here.ceiling.plane.at(at), there.ceiling.plane.at(at));
      if (high - low <= highest_step && top > high) floors.join(index, wall.neighbour);
    }
  }
  return floors;
}

}  // namespace

void lay_out_blocks(Regions& regions, const Options& options) {
  const Grid& grid = regions.grid;
  int columns = 1;
  int rows = 1;
  for (int across = 1; across <= std::min(options.regions, grid.width); ++across) {
    const int down = std::min(options.regions / across, grid.height);
    const auto girth = [&](int a, int d) { return 1.0 * grid.width / a + 1.0 * grid.height / d; };
    if (girth(across, down) >= girth(columns, rows)) continue;
    columns = across;
    rows = down;
  }
  for (std::uint32_t cell = 0; cell < grid.size(); ++cell) {
    regions.cells[cell] =
        static_cast<std::uint8_t>(grid.row_of(cell) * rows / grid.height * columns +
                                  grid.column_of(cell) * columns / grid.width);
  }
  mask_by_distance(regions, options.distance);
}

void lay_out_areas(Regions& regions, const MeshedLevel& meshed, const Options& options) {
  const Grid& grid = regions.grid;
  DisjointSets floors = connected_floors(meshed.world);
  std::vector<double> sizes(meshed.world.sectors.size());
  for (const Triangle& triangle : meshed.triangles) {
    const auto& [a, b, c] = triangle.corners;
    if (triangle.is_floor) sizes[floors.find(triangle.sector)] += cross(b - a, c - a).z;
  }
  std::vector<std::uint32_t> by_size(sizes.size());
  std::iota(by_size.begin(), by_size.end(), 0U);
  std::ranges::stable_sort(by_size, std::greater(), [&](std::uint32_t i) { return sizes[i]; });
  std::vector<std::uint8_t> ranks(sizes.size(), no_region);
  for (std::uint8_t rank = 0; rank < options.regions && rank < by_size.size(); ++rank) {
    ranks[by_size[rank]] = rank;
  }

  // A cell goes to the largest floor in it, and small floors to the nearest large one.
  for (const Triangle& triangle : meshed.triangles) {
    if (!triangle.is_floor) continue;
    const std::uint8_t rank = ranks[floors.find(triangle.sector)];
    for_each_cell(grid, triangle.corners, without_grazed, [&](std::uint32_t cell) {
      regions.cells[cell] = std::min(regions.cells[cell], rank);
    });
  }
  fill_gaps(regions);

  // The void between two islands does not bring them closer.
  const CellCounts cell_counts(meshed, grid);
  Regions islands = regions;
  for (std::uint32_t cell = 0; cell < grid.size(); ++cell) {
    if (cell_counts.has_floor[cell] == 0 && cell_counts.triangles[cell] == 0)
      islands.cells[cell] = no_region;
  }
  mask_by_distance(islands, options.distance);
  regions.masks = islands.masks;
}

}  // namespace sectorkit::regions
