#include "regions/grid.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sectorkit/error.hpp"

namespace sectorkit::regions {
namespace {

/// Past the limit by itself, and small enough to add to another.
constexpr int too_many = max_cells + 1;

}  // namespace

std::optional<std::uint32_t> Grid::cell_at(Vec3 place) const {
  const double column = (place.x - west) / cell_size;
  const double row = (place.y - south) / cell_size;
  if (!(column >= 0 && column < width && row >= 0 && row < height)) return std::nullopt;
  return index(static_cast<int>(column), static_cast<int>(row));
}

void check_limits(const Grid& grid, std::string_view where) {
  if (std::int64_t{grid.width} * grid.height > max_cells) {
    throw InputError(where, fmt::format("the grid's width times its height passes the limit of {} "
                                        "cells; use a larger cell size",
                                        max_cells));
  }
  const Vec3 far = grid.corner(grid.width, grid.height);
  if (!(std::min(grid.west, grid.south) >= -max_reach && std::max(far.x, far.y) <= max_reach)) {
    throw InputError(where, fmt::format("the grid's origin and cell size take it past the limit "
                                        "of {} map units from (0, 0)",
                                        max_reach));
  }
}

Grid grown(const Grid& grid, const Growth& growth) {
  if (std::min({growth.west, growth.south, growth.east, growth.north}) < 0) {
    throw InputError("growing the grid", "a side cannot grow by less than 0 cells");
  }
  const auto sum = [](int size, int before, int after) {
    return size + std::min(before, too_many) + std::min(after, too_many);
  };
  const Vec3 origin = grid.corner(-growth.west, -growth.south);
  const Grid result{origin.x, origin.y, grid.cell_size, sum(grid.width, growth.west, growth.east),
                    sum(grid.height, growth.south, growth.north)};
  check_limits(result, "growing the grid");
  return result;
}

Growth growth_to_cover(const Grid& grid, const Box2& box) {
  if (box.is_empty()) return {};
  const auto cells = [](double count) {
    return static_cast<int>(std::clamp<double>(count, 0, too_many));
  };
  const auto column = [&](double x) { return std::floor((x - grid.west) / grid.cell_size); };
  const auto row = [&](double y) { return std::floor((y - grid.south) / grid.cell_size); };
  return {cells(-column(box.west)), cells(-row(box.south)),
          cells(column(box.east) + 1 - grid.width), cells(row(box.north) + 1 - grid.height)};
}

}  // namespace sectorkit::regions
