#pragma once

#include <span>
#include <vector>

#include "doom/map/level.hpp"

namespace sectorkit::nodes {

/// Engines draw a polyobject with the one subsector that its middle starts in. Returns segments of
/// which a partition must split some if it passes through a polyobject where that starts, or
/// through the room around it. `moving` has the polyobjects' linedefs.
[[nodiscard]] std::vector<geometry::Segment> polyobject_guards(
    const doom::Level& level, std::span<const std::uint32_t> moving);

}  // namespace sectorkit::nodes
