#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "regions/meshed_level.hpp"
#include "sectorkit/finding.hpp"

namespace sectorkit::regions {

struct RegionStatistics {
  std::uint32_t cells = 0;  ///< 0 if the region is unused.
  std::uint32_t floor_cells = 0;
  std::uint32_t own_triangles = 0;
  std::uint32_t drawn_triangles = 0;  ///< With the camera there.
};

struct Statistics {
  std::array<RegionStatistics, max_regions> regions;
  int used = 0;             ///< How many regions have a cell.
  std::uint32_t total = 0;  ///< The level's triangles.
  double mean = 0;          ///< Triangles drawn, over the cells that have a floor.
  std::uint32_t max = 0;    ///< Triangles drawn, over the regions in use.
  int heaviest = 0;         ///< The first region that draws `max`.
};

/// The counts must be of the regions' grid.
[[nodiscard]] Statistics statistics_of(const Regions& regions, const CellCounts& cell_counts);

/// A region that draws more triangles than this is heavy.
inline constexpr std::uint32_t heavy_triangles = 30'000;

struct Problem {
  check::Severity severity = check::Severity::info;
  std::string_view code;  ///< "start-not-drawn", "region-never-drawn" or "heavy-region".
  std::string message;
  int region = 0;
};

/// As in "warning region-never-drawn: no region draws region 3, which has 12 triangles".
[[nodiscard]] std::string describe(const Problem& problem);

/// The three checks, gravest first.
[[nodiscard]] std::vector<Problem> find_problems(const Regions& regions,
                                                 const CellCounts& cell_counts);

}  // namespace sectorkit::regions
