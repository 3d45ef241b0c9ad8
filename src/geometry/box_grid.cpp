// A uniform grid, in which each box is listed under every cell that it covers. The cell size
// doubles until the cells and the lists together are within a fixed multiple of the number of
// boxes.

#include "geometry/box_grid.hpp"

#include <algorithm>

namespace sectorkit::geometry {

BoxGrid::BoxGrid(std::vector<Box2> boxes) : boxes_(std::move(boxes)) {
  if (boxes_.empty()) return;
  for (const Box2& box : boxes_) all_ = hull(all_, box);
  const auto count_cells = [&](const Box2& box) {
    const Cells cells = cells_of(box);
    return (cells.east - cells.west + 1) * (cells.north - cells.south + 1);
  };
  for (;; cell_size_ *= 2) {
    std::size_t memory = count_cells(all_);
    for (const Box2& box : boxes_) memory += count_cells(box);
    if (memory <= 16 * boxes_.size()) break;
  }
  columns_ = cells_of(all_).east + 1;
  cells_ = Lists<std::uint32_t>::gather(count_cells(all_), [&](const auto& file) {
    for (std::uint32_t i = 0; i < boxes_.size(); ++i) {
      const Cells cells = cells_of(boxes_[i]);
      for (std::size_t row = cells.south; row <= cells.north; ++row) {
        for (std::size_t column = cells.west; column <= cells.east; ++column) {
          file(row * columns_ + column, i);
        }
      }
    }
  });
}

BoxGrid::Cells BoxGrid::cells_of(const Box2& box) const {
  const auto cell = [&](double at, double least, double most) {
    return static_cast<std::size_t>((std::clamp(at, least, most) - least) / cell_size_);
  };
  return {cell(box.west, all_.west, all_.east), cell(box.south, all_.south, all_.north),
          cell(box.east, all_.west, all_.east), cell(box.north, all_.south, all_.north)};
}

std::vector<std::uint32_t> BoxGrid::meeting(const Box2& box) const {
  std::vector<std::uint32_t> found;
  if (boxes_.empty() || !all_.meets(box)) return found;
  const Cells cells = cells_of(box);
  for (std::size_t row = cells.south; row <= cells.north; ++row) {
    for (std::size_t column = cells.west; column <= cells.east; ++column) {
      for (const std::uint32_t i : cells_[row * columns_ + column]) {
        if (boxes_[i].meets(box)) found.push_back(i);
      }
    }
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

}  // namespace sectorkit::geometry
