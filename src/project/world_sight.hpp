#pragma once

#include "sight/scene/plan.hpp"
#include "world/world.hpp"

namespace sectorkit::project {

/// Sight for the engines that keep no table: only walls hide, and sectors above each other count as
/// in view. The areas are the sectors.
[[nodiscard]] sight::Plan sight_plan_of(const world::World& world);

}  // namespace sectorkit::project
