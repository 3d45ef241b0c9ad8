#pragma once

#include "doom/bsp/nodes.hpp"
#include "geometry/box.hpp"
#include "nodes/partition_tree.hpp"

// What open and closed nodes share.
namespace sectorkit::nodes {

/// Whether a node can store a direction as it is.
[[nodiscard]] bool fits_node(geometry::Point direction);

/// Nodes with only the level's own vertices: without those at the end that no linedef uses, which
/// an earlier build added.
[[nodiscard]] doom::Nodes with_own_vertices(const doom::Level& level);

/// Fills in the nodes themselves. `extents` has a box for each leaf. Unless `is_fixed`, directions
/// are in whole units.
void add_partitions(doom::Nodes& nodes, const Lines& lines, const PartitionTree& tree,
                    std::span<const geometry::Box2> extents, bool is_fixed);

}  // namespace sectorkit::nodes
