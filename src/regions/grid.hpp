#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "geometry/box.hpp"

namespace sectorkit::regions {

using geometry::Box2;
using geometry::Vec3;

/// The most cells that a grid may have.
inline constexpr std::int64_t max_cells = std::int64_t{1} << 22;
/// No part of a grid is farther than this from (0, 0), in map units.
inline constexpr double max_reach = geometry::to_units(geometry::max_coordinate);

/// Square cells, numbered row by row from the lowest y. A cell holds its west and south edges.
struct Grid {
  double west = 0;
  double south = 0;
  double cell_size = 64;
  int width = 1;
  int height = 1;

  [[nodiscard]] std::uint32_t size() const { return index(0, height); }
  [[nodiscard]] std::uint32_t index(int column, int row) const {
    return static_cast<std::uint32_t>(row * width + column);
  }
  [[nodiscard]] int column_of(std::uint32_t cell) const { return static_cast<int>(cell) % width; }
  [[nodiscard]] int row_of(std::uint32_t cell) const { return static_cast<int>(cell) / width; }
  [[nodiscard]] Vec3 corner(int column, int row) const {
    return {west + column * cell_size, south + row * cell_size};
  }
  /// Empty outside the grid.
  [[nodiscard]] std::optional<std::uint32_t> cell_at(Vec3 place) const;

  bool operator==(const Grid&) const = default;
};

/// Throws InputError, starting with `where`, if a grid passes `max_cells` or `max_reach`.
void check_limits(const Grid& grid, std::string_view where);

/// Cells to add on each side of a grid.
struct Growth {
  int west = 0;
  int south = 0;
  int east = 0;
  int north = 0;
};

/// Throws InputError if a side is negative, or the result passes the limits.
[[nodiscard]] Grid grown(const Grid& grid, const Growth& growth);

/// The least growth after which a grid holds all of a box.
[[nodiscard]] Growth growth_to_cover(const Grid& grid, const Box2& box);

}  // namespace sectorkit::regions
