#pragma once

#include <vector>

#include "sectorkit/finding.hpp"
#include "world/mend.hpp"

namespace sectorkit::check {

/// Runs every rule for a Build, Blood or Dark Forces level. The findings come gravest first.
/// Their positions are in the world's units.
[[nodiscard]] std::vector<Finding> check_world(const world::MendedWorld& level);

}  // namespace sectorkit::check
