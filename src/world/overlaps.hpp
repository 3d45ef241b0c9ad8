#pragma once

#include <array>
#include <vector>

#include "base/interval.hpp"
#include "world/plan.hpp"

namespace sectorkit::world {

/// The least and the greatest height of one plane above another, over a face of the plan.
[[nodiscard]] Interval<double> clearance(const Plan& plan, std::uint32_t face, const Plane& upper,
                                         const Plane& lower);

/// The pairs of sectors that share more than a sliver of space, in order.
[[nodiscard]] std::vector<std::array<std::uint32_t, 2>> find_overlaps(const World& world,
                                                                      const Plan& plan);

}  // namespace sectorkit::world
