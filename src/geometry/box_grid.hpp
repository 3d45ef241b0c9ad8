#pragma once

#include <span>
#include <vector>

#include "base/lists.hpp"
#include "geometry/vector.hpp"

namespace sectorkit::geometry {

/// A rectangle in plan, in map units, with its edges.
struct Box {
  double west = 0;
  double south = 0;
  double east = 0;
  double north = 0;

  /// There must be a place.
  [[nodiscard]] static Box around(std::span<const Vec3> places);
  [[nodiscard]] static Box around(Vec3 place, double margin) {
    return Box{place.x, place.y, place.x, place.y}.grown(margin);
  }
  [[nodiscard]] Box grown(double by) const {
    return {west - by, south - by, east + by, north + by};
  }
  [[nodiscard]] bool meets(const Box& other) const {
    return west <= other.east && other.west <= east && south <= other.north && other.south <= north;
  }
};

/// Finds the boxes that meet another. Its memory is linear in their number.
class BoxGrid {
 public:
  BoxGrid() = default;
  explicit BoxGrid(std::vector<Box> boxes);

  /// In order.
  [[nodiscard]] std::vector<std::uint32_t> meeting(const Box& box) const;

 private:
  struct Cells {
    std::size_t west, south, east, north;
  };
  [[nodiscard]] Cells cells_of(const Box& box) const;

  std::vector<Box> boxes_;
  Box all_;
  double cell_size_ = 32;
  std::size_t columns_ = 0;
  Lists<std::uint32_t> cells_;
};

}  // namespace sectorkit::geometry
