#pragma once

#include <span>

#include "doom/bsp/nodes.hpp"
#include "doom/map/builder_effects.hpp"
#include "nodes/subsectors.hpp"

// The last step from pieces to segs, and the only one that rounds.
namespace sectorkit::nodes {

/// Segs along linedefs only. With `is_classic` their ends are in whole units, and they have angles
/// and offsets.
[[nodiscard]] doom::Nodes open_nodes(const doom::Level& level, const Lines& lines,
                                     const SubsectorTree& tree,
                                     std::span<const doom::BuilderEffect> effects, bool is_classic);

/// GL nodes: each subsector's segs run clockwise all around it, and name their partners.
[[nodiscard]] doom::Nodes closed_nodes(const doom::Level& level, const Lines& lines,
                                       const SubsectorTree& tree);

}  // namespace sectorkit::nodes
