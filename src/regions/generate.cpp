#include "regions/generate.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "regions/layouts.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::regions {
namespace {

constexpr double least_default_cell = 32;
constexpr double default_floor_cells = 8192;
constexpr int max_length = 65536;

void check_range(std::string_view name, double value, int least, int most) {
  if (!(value >= least && value <= most)) {
    throw InputError(name, fmt::format("must be from {} to {}", least, most));
  }
}

Grid grid_for(const MeshedLevel& meshed, const Options& options) {
  if (options.grid) {
    return grown(*options.grid, growth_to_cover(*options.grid, meshed.bounds.grown(1)));
  }
  Grid grid;
  grid.cell_size = options.cell_size
                       ? *options.cell_size
                       : quick_cell_size(meshed, least_default_cell, default_floor_cells);
  if (meshed.bounds.is_empty()) return grid;
  const Box2 box = meshed.bounds.grown(1);
  // Levels are drawn on round numbers, so such a grid often follows their walls.
  grid.west = std::floor(box.west / grid.cell_size) * grid.cell_size;
  grid.south = std::floor(box.south / grid.cell_size) * grid.cell_size;
  const Growth growth = growth_to_cover(grid, box);
  grid.width += growth.east;
  grid.height += growth.north;
  check_limits(grid, meshed.world.where);
  return grid;
}

}  // namespace

Layout layout_named(std::string_view name) {
  for (std::size_t i = 0; i < layout_names.size(); ++i) {
    if (same_name(name, layout_names[i])) return static_cast<Layout>(i);
  }
  throw InputError(printable(name), "is no layout; choose sight, single, blocks or areas");
}

double quick_cell_size(const MeshedLevel& meshed, double least, double most_floor_cells) {
  constexpr double most_cells_across = 512;
  double floor = 0;
  for (const Triangle& triangle : meshed.triangles) {
    const auto& [a, b, c] = triangle.corners;
    if (triangle.is_floor) floor += cross(b - a, c - a).z / 2;
  }
  const double extent = std::max(meshed.bounds.width(), meshed.bounds.height());
  double size = least;
  while (floor > most_floor_cells * size * size || extent > most_cells_across * size) {
    size *= 2;
  }
  return size;
}

void fill_gaps(Regions& regions) {
  const Grid& grid = regions.grid;
  std::vector<std::uint32_t> queue;
  for (std::uint32_t cell = 0; cell < grid.size(); ++cell) {
    if (regions.cells[cell] != no_region) queue.push_back(cell);
  }
  if (queue.empty()) std::ranges::fill(regions.cells, 0);
  for (std::size_t done = 0; done < queue.size(); ++done) {
    const std::uint32_t cell = queue[done];
    const auto spread = [&](int column, int row) {
      if (column < 0 || column >= grid.width || row < 0 || row >= grid.height) return;
      const std::uint32_t next = grid.index(column, row);
      if (regions.cells[next] != no_region) return;
      regions.cells[next] = regions.cells[cell];
      queue.push_back(next);
    };
    for (const int step : {-1, 1}) {
      spread(grid.column_of(cell) + step, grid.row_of(cell));
      spread(grid.column_of(cell), grid.row_of(cell) + step);
    }
  }
}

Regions generate(const MeshedLevel& meshed, const Options& options, const Progress& progress) {
  check_range("the number of regions", options.regions, 1, max_regions);
  check_range("the cell size", options.cell_size.value_or(1), 1, max_length);
  check_range("the distance", options.distance, 0, max_length);
  check_range("the margin", options.margin, 0, max_margin);
  Regions regions{meshed.world.name, grid_for(meshed, options)};
  regions.cells.assign(regions.grid.size(), no_region);
  switch (options.layout) {
    case Layout::sight:
      lay_out_by_sight(regions, meshed, options, progress);
      break;
    case Layout::single:
      regions.masks[0] = everything;
      break;
    case Layout::blocks:
      lay_out_blocks(regions, options);
      break;
    case Layout::areas:
      lay_out_areas(regions, meshed, options);
      break;
  }
  fill_gaps(regions);
  return regions;
}

std::string describe_result(const Statistics& statistics, const std::optional<Options>& options) {
  std::string text = fmt::format("Region {} draws the most: {} of {}.", statistics.heaviest,
                                 statistics.max, counted(statistics.total, "triangle"));
  if (statistics.max <= heavy_triangles || !options) return text;
  const bool can_add = options->regions < max_regions;
  // A region always draws itself, whatever the distance or the margin.
  const bool is_too_large = statistics.regions[statistics.heaviest].own_triangles > heavy_triangles;
  if (is_too_large && options->layout != Layout::single) {
    const bool can_split = can_add && statistics.used == options->regions;
    return text + fmt::format(" That region is heavy by itself; try {}.",
                              can_split                          ? "more regions"
                              : options->layout == Layout::sight ? "smaller cells"
                                                                 : "the sight layout");
  }
  switch (options->layout) {
    case Layout::sight:
      return text + fmt::format(" That is heavy; try a smaller margin{}.",
                                can_add ? " or more regions" : " or smaller cells");
    case Layout::single:
      return text + " That is heavy; try another layout.";
    default:
      return text + fmt::format(" That is heavy; try a smaller distance{}.",
                                can_add ? " or more, smaller regions" : "");
  }
}

}  // namespace sectorkit::regions
