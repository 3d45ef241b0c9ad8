#pragma once

#include <array>
#include <optional>
#include <vector>

#include "regions/regions.hpp"
#include "world/world.hpp"

namespace sectorkit::regions {

struct Triangle {
  std::array<Vec3, 3> corners;      ///< Counterclockwise from the front.
  std::uint32_t sector = no_index;  ///< The one that it bounds, if any.
  bool is_floor = false;
};

/// The place whose cell a triangle belongs to, whole: a hair in front of its centre, so that a
/// wall along a grid line goes with its room. Its region is `Regions::region_at` of this.
[[nodiscard]] Vec3 anchor_of(const std::array<Vec3, 3>& corners);

/// A level as regions see it. Make it once: it meshes the level.
struct MeshedLevel {
  /// `level` must outlive this.
  explicit MeshedLevel(const world::World& level);

  const world::World& world;
  std::vector<Triangle> triangles;  ///< Those of the level's glTF.
  Box2 bounds;                      ///< Of all walls and triangles.
  std::optional<Vec3> start;        ///< The player's.
};

/// What a level has in each cell of a grid. It lasts until the grid changes.
struct CellCounts {
  CellCounts(const MeshedLevel& meshed, const Grid& cells);

  Grid grid;
  std::vector<std::uint32_t> triangles;  ///< Per cell.
  std::vector<std::uint8_t> has_floor;   ///< Per cell.
  std::uint32_t outside = 0;             ///< Triangles off the grid, which are always drawn.
  std::optional<Vec3> start;
};

}  // namespace sectorkit::regions
