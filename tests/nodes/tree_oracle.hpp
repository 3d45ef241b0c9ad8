#pragma once

#include "doom/bsp/nodes.hpp"
#include "support/map_builder.hpp"

// Slow judges of a tree, which fail the running test. They share no code with the node builder.
// `slack` is how far, in map units, the format may round a point.
namespace sectorkit::test {

/// The one sector whose sides wind around a spot; else `no_index`.
[[nodiscard]] std::uint32_t sector_by_winding(const doom::Level& level, Spot spot);

/// That of the first seg of the subsector in which the tree puts a spot.
[[nodiscard]] std::uint32_t sector_by_tree(const doom::Level& level, const doom::Nodes& tree,
                                           Spot spot);

/// No seg reaches behind another of its subsector, and all are of one sector.
void expect_convex(const doom::Level& level, const doom::Nodes& tree, double slack);

/// Each seg lies in the box, and on the side, of every node above it. No box is larger than needed.
void expect_bounded(const doom::Nodes& tree, double slack);

/// The segs of each side run from its start to its end, with no gap or overlap.
void expect_covered(const doom::Level& level, const doom::Nodes& tree, double slack);

/// Each subsector is a loop, and partners are mutual. In a sound level only walls have none.
void expect_closed(const doom::Level& level, const doom::Nodes& tree, bool is_sound);

}  // namespace sectorkit::test
