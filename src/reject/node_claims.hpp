#pragma once

#include <vector>

#include "doom/nodes.hpp"
#include "sight/plan.hpp"

namespace sectorkit::reject {

/// Engines take a thing's sector from the nodes, not from the lines. This finds each side of a
/// linedef that looks onto a subsector of another sector than its own, apart from slivers.
[[nodiscard]] std::vector<sight::Claim> find_node_claims(const doom::Level& level,
                                                         const doom::Nodes& tree);

}  // namespace sectorkit::reject
