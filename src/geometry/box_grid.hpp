#pragma once

#include <span>
#include <vector>

#include "base/lists.hpp"
#include "geometry/box.hpp"

namespace sectorkit::geometry {

/// Finds the boxes that meet another. Its memory is linear in their number.
class BoxGrid {
 public:
  BoxGrid() = default;
  explicit BoxGrid(std::vector<Box2> boxes);

  /// In order.
  [[nodiscard]] std::vector<std::uint32_t> meeting(const Box2& box) const;

 private:
  struct Cells {
    std::size_t west, south, east, north;
  };
  [[nodiscard]] Cells cells_of(const Box2& box) const;

  std::vector<Box2> boxes_;
  Box2 all_;
  double cell_size_ = 32;
  std::size_t columns_ = 0;
  Lists<std::uint32_t> cells_;
};

}  // namespace sectorkit::geometry
