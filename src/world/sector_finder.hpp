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

  /// Whether one sector holds a place. It needs no finder, and is quicker for a small sector.
  [[nodiscard]] static bool holds(const Sector& sector, Point place);

 private:
  struct Edge {
    Point low;
    Point high;
    std::uint32_t sector = 0;

    /// Without branches, which a processor could not foresee.
    [[nodiscard]] unsigned crossings_east_of(Point place) const {
      return static_cast<unsigned>(place.y >= low.y) & static_cast<unsigned>(place.y < high.y) &
             static_cast<unsigned>(cross(high - low, place - low) > 0);
    }
  };

  [[nodiscard]] std::size_t row_of(std::int64_t y) const { return (y - south_) >> row_bits_; }

  std::int64_t south_ = 0;
  int row_bits_ = 0;  ///< A row's height is this power of two.
  Lists<Edge> rows_;
};

}  // namespace sectorkit::world
