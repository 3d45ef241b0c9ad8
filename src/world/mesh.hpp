#pragma once

#include <array>
#include <vector>

#include "world/sector_arrangement.hpp"

namespace sectorkit::world {

/// A convex polygon that can be seen from the open space.
struct Facet {
  enum class Part : std::uint8_t { floor, ceiling, wall, mask, solid };

  std::vector<Vec3> corners;  ///< Counterclockwise from the front. Some may be straight.
  Surface surface;
  Part part = Part::wall;
  std::uint32_t sector = no_index;  ///< The one that it bounds; none for a solid's.
  std::uint32_t mover = no_index;   ///< In `World::movers`, if it moves with one.
};

/// What a world shows as it starts. Skies, and openings between stacked sectors, have no facets.
[[nodiscard]] std::vector<Facet> visible_facets(const World& world,
                                                const SectorArrangement& arrangement);

/// What it shows at any time. A mover's facets are where it starts, and reach as far into the floor
/// or the ceiling as it will bring them out.
[[nodiscard]] std::vector<Facet> facets_in_motion(const World& world,
                                                  const SectorArrangement& arrangement);

/// Likewise, what stops a player, drawn or not.
[[nodiscard]] std::vector<Facet> blocking_facets(const World& world,
                                                 const SectorArrangement& arrangement);

/// Triangles that cover a facet, as numbers of its corners. They use the straight corners too, so
/// that no cracks open between facets.
[[nodiscard]] std::vector<std::array<std::uint32_t, 3>> triangles_of(const Facet& facet);

}  // namespace sectorkit::world
