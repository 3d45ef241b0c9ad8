#pragma once

#include <vector>

#include "doom/map/level.hpp"
#include "geometry/box_grid.hpp"

namespace sectorkit::check {

/// Finds the linedefs that a thing's box touches.
class LineGrid {
 public:
  /// `level` must outlive this.
  explicit LineGrid(const doom::Level& level);

  /// Those that pass through the inside of the box, in order.
  [[nodiscard]] std::vector<std::uint32_t> touching(const geometry::Box2& box) const;

 private:
  const doom::Level& level_;
  geometry::BoxGrid grid_;
};

}  // namespace sectorkit::check
