#pragma once

#include <map>
#include <string>
#include <vector>

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// A stretch of a sector's outline, with the sector on its right.
struct OutlineEdge {
  geometry::Segment segment;
  std::uint32_t sector = 0;
  std::uint32_t neighbour = no_index;  ///< None where the void or a one-sided line ends it.
  std::uint32_t line = no_index;       ///< None where a gap was closed.
  bool is_back = false;                ///< Whether it runs against its linedef.
};

/// Closed outlines that share no area, for sectors however they were drawn.
struct SectorShapes {
  std::vector<OutlineEdge> edges;
  /// Self-referencing sectors, each with the sector that is drawn in its place.
  std::map<std::uint32_t, std::uint32_t> hosts;
  std::map<std::string, std::size_t> repairs;  ///< As in `world::World`.
};

/// Gives each area that the lines enclose to the sector that most of its border names, or to the
/// void. A sector that this would rob of much of its border has its gaps closed first.
[[nodiscard]] SectorShapes shape_sectors(const Level& level);

}  // namespace sectorkit::doom
