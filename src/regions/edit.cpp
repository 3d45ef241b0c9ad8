#include "regions/edit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "regions/cover.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::regions {
namespace {

void check_region(int region) {
  if (region < 0 || region >= max_regions) {
    throw InputError(fmt::format("region {}", region), "does not exist; they run from 0 to 31");
  }
}

}  // namespace

void set_visible(Regions& regions, int camera, int drawn, bool visible, bool symmetric) {
  check_region(camera);
  check_region(drawn);
  Mask& mask = regions.masks[camera];
  mask = visible ? mask | bit_of(drawn) : mask & ~bit_of(drawn);
  if (!symmetric || has(regions.drawn_from(drawn), camera) == visible || camera == drawn) return;
  regions.masks[drawn] = regions.drawn_from(drawn) ^ bit_of(camera);
}

void make_all_visible(Regions& regions) { regions.masks.fill(everything); }

void make_self_only(Regions& regions) {
  for (int region = 0; region < max_regions; ++region) regions.masks[region] = bit_of(region);
}

void make_symmetric(Regions& regions) {
  const Mask used = regions.used();
  for (int a = 0; a < max_regions; ++a) {
    const Mask drawn = has(used, a) ? regions.drawn_from(a) : regions.masks[a];
    for (int b = 0; b < max_regions; ++b) {
      if (has(drawn, b) && regions.masks[b] != 0) regions.masks[b] |= bit_of(a);
    }
  }
}

void paint(Regions& regions, Vec3 from, Vec3 to, int region, int brush_size) {
  check_region(region);
  if (std::ranges::count(brush_sizes, brush_size) == 0) {
    throw InputError("the brush", "must be 1, 3, 5, 9 or 17 cells across");
  }
  const Grid& grid = regions.grid;
  const auto cell_centre = [&](Vec3 place) {
    if (!(std::abs(place.x) <= max_reach && std::abs(place.y) <= max_reach)) {
      throw InputError("the brush", "is too far from the level");
    }
    const Vec3 origin = grid.corner(0, 0);
    return origin + Vec3{std::floor((place.x - origin.x) / grid.cell_size) + 0.5,
                         std::floor((place.y - origin.y) / grid.cell_size) + 0.5} *
                        grid.cell_size;
  };
  const std::array stroke{cell_centre(from), cell_centre(to)};
  const double reach = (brush_size - 1) / 2.0 * grid.cell_size + without_grazed;
  for_each_cell(grid, stroke, reach, [&](std::uint32_t cell) {
    regions.cells[cell] = static_cast<std::uint8_t>(region);
  });
}

void grow(Regions& regions, const Growth& growth) {
  const Grid grid = grown(regions.grid, growth);
  std::vector<std::uint8_t> cells(grid.size());
  for (int row = 0; row < regions.grid.height; ++row) {
    std::copy_n(&regions.cells[regions.grid.index(0, row)], regions.grid.width,
                &cells[grid.index(growth.west, growth.south + row)]);
  }
  regions.grid = grid;
  regions.cells = std::move(cells);
}

void History::commit(Regions next) {
  if (next == current()) return;
  states_.resize(position_ + 1);
  states_.push_back(std::move(next));
  std::size_t kept = 0;
  for (const Regions& state : states_) kept += state.cells.size();
  for (; kept > max_kept_cells; states_.pop_front()) kept -= states_.front().cells.size();
  position_ = states_.size() - 1;
}

}  // namespace sectorkit::regions
