#pragma once

#include <vector>

#include "world/world.hpp"

namespace sectorkit::world {

/// Finds the sectors at a place, from the walls that a world had when the finder was made.
class SectorFinder {
 public:
  explicit SectorFinder(const World& world);

  /// Those that hold a place in plan, in order. A place on a wall counts as just to the north-east
  /// of it.
  [[nodiscard]] std::vector<std::uint32_t> at(Point place) const;

 private:
  struct Edge {
    Point low;
    Point high;
    std::uint32_t sector = 0;
  };

  [[nodiscard]] std::size_t row_of(std::int64_t y) const { return (y - south_) / row_height_; }

  std::int64_t south_ = 0;
  std::int64_t row_height_ = 1;
  Lists<Edge> rows_;
};

}  // namespace sectorkit::world
