#pragma once

#include <vector>

#include "doom/bsp/nodes.hpp"
#include "sight/scene/plan.hpp"

namespace sectorkit::reject {

/// Engines take a thing's sector from the nodes, not from the lines. Where a side of a linedef
/// looks onto a subsector of another sector than its own, apart from slivers, this gives that
/// sector the part of the side's face that lies in the subsector.
void add_node_claims(const doom::Level& level, const doom::Nodes& tree, sight::Plan& plan);

/// The subsectors of the chosen sectors, each a hair smaller than it is, so that none touch.
[[nodiscard]] std::vector<sight::Patch> tiles_of(const doom::Level& level, const doom::Nodes& tree,
                                                 const std::vector<bool>& is_chosen);

}  // namespace sectorkit::reject
