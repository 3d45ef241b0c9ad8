#include "regions/statistics.hpp"

#include <fmt/core.h>

#include <cassert>

#include "base/text.hpp"

namespace sectorkit::regions {

Statistics statistics_of(const Regions& regions, const CellCounts& cell_counts) {
  assert(regions.grid == cell_counts.grid);
  Statistics result{.total = cell_counts.outside};
  for (std::size_t cell = 0; cell < regions.cells.size(); ++cell) {
    RegionStatistics& region = result.regions[regions.cells[cell]];
    ++region.cells;
    region.floor_cells += cell_counts.has_floor[cell];
    region.own_triangles += cell_counts.triangles[cell];
    result.total += cell_counts.triangles[cell];
  }
  double floor_cells = 0;
  for (int camera = 0; camera < max_regions; ++camera) {
    RegionStatistics& region = result.regions[camera];
    region.drawn_triangles = cell_counts.outside;
    for (int drawn = 0; drawn < max_regions; ++drawn) {
      if (!has(regions.drawn_from(camera), drawn)) continue;
      region.drawn_triangles += result.regions[drawn].own_triangles;
    }
    if (region.cells == 0) continue;
    if (++result.used == 1 || region.drawn_triangles > result.max) {
      result.max = region.drawn_triangles;
      result.heaviest = camera;
    }
    result.mean += 1.0 * region.floor_cells * region.drawn_triangles;
    floor_cells += region.floor_cells;
  }
  if (floor_cells > 0) result.mean /= floor_cells;
  return result;
}

std::string describe(const Problem& problem) {
  return fmt::format("{} {}: {}", name_of(problem.severity), problem.code, problem.message);
}

std::vector<Problem> find_problems(const Regions& regions, const CellCounts& cell_counts) {
  using check::Severity;
  std::vector<Problem> problems;
  const std::optional<int> start =
      cell_counts.start ? regions.region_at(*cell_counts.start) : std::nullopt;
  if (start && !has(regions.drawn_from(*start), *start)) {
    problems.push_back({Severity::error, "start-not-drawn",
                        fmt::format("the player starts in region {}, which does not draw itself: "
                                    "the player and the ground would be invisible",
                                    *start),
                        *start});
  }

  const Statistics statistics = statistics_of(regions, cell_counts);
  Mask drawn = 0;
  for (int region = 0; region < max_regions; ++region) {
    if (statistics.regions[region].cells > 0) drawn |= regions.drawn_from(region);
  }
  for (int region = 0; region < max_regions; ++region) {
    const std::uint32_t own = statistics.regions[region].own_triangles;
    if (own == 0 || has(drawn, region)) continue;
    problems.push_back(
        {Severity::warning, "region-never-drawn",
         fmt::format("no region draws region {}, which has {}", region, counted(own, "triangle")),
         region});
  }
  for (int region = 0; region < max_regions; ++region) {
    const RegionStatistics& row = statistics.regions[region];
    if (row.cells == 0 || row.drawn_triangles <= heavy_triangles) continue;
    problems.push_back({Severity::info, "heavy-region",
                        fmt::format("region {} draws {} triangles, which is more than {}", region,
                                    row.drawn_triangles, heavy_triangles),
                        region});
  }
  return problems;
}

}  // namespace sectorkit::regions
