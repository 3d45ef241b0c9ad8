#pragma once

#include <algorithm>
#include <span>

#include "regions/grid.hpp"

namespace sectorkit::regions {

/// Calls `visit` with each cell that a convex outline touches in plan, once the cell has grown by
/// `pad` map units on every side. The outline may be a line or a point, and `pad` negative.
template <class Visit>
void for_each_cell(const Grid& grid, std::span<const Vec3> outline, double pad, Visit&& visit) {
  // The first and the last of `count` cells that reach into a stretch.
  const auto range = [&](double low, double high, int count) {
    const double first = std::ceil((low - pad) / grid.cell_size) - 1;
    const double last = std::floor((high + pad) / grid.cell_size);
    return std::pair(static_cast<int>(std::clamp<double>(first, 0, count)),
                     static_cast<int>(std::clamp<double>(last, -1, count - 1)));
  };
  const auto [lowest, highest] = std::ranges::minmax(outline, {}, &Vec3::y);
  const std::pair rows = range(lowest.y - grid.south, highest.y - grid.south, grid.height);
  for (int row = rows.first; row <= rows.second; ++row) {
    const double bottom = grid.corner(0, row).y - pad;
    const double top = grid.corner(0, row + 1).y + pad;
    Box2 part;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec3 from = outline[i];
      const Vec3 to = outline[(i + 1) % outline.size()];
      if (from.y >= bottom && from.y <= top) part.add(from.xy());
      for (const double y : {bottom, top}) {
        if ((from.y < y) == (to.y < y)) continue;
        part.add(from.xy() + (to - from).xy() * ((y - from.y) / (to.y - from.y)));
      }
    }
    if (part.is_empty()) continue;
    const std::pair columns = range(part.west - grid.west, part.east - grid.west, grid.width);
    for (int column = columns.first; column <= columns.second; ++column) {
      visit(grid.index(column, row));
    }
  }
}

/// Pads for `for_each_cell`, which leave out and take in the cells that an outline only grazes.
inline constexpr double without_grazed = -1.0 / 1024;
inline constexpr double with_grazed = 1.0 / 1024;

}  // namespace sectorkit::regions
