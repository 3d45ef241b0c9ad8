#pragma once

#include <vector>

#include "geometry/edge_rows.hpp"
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
  using Edge = geometry::EdgeRows::Edge;

  geometry::EdgeRows rows_;
};

}  // namespace sectorkit::world
