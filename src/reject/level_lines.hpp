#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "doom/level.hpp"
#include "sight/relief.hpp"
#include "sight/scene.hpp"
#include "sight/sight_lines.hpp"

namespace sectorkit::reject {

/// `find_sight_lines` for a level's plan and its scene. If the level has nodes, each line starts
/// and ends where they put its two sectors. It also passes the openings, unless `heights` is empty.
[[nodiscard]] std::vector<std::optional<sight::SightLine>> find_level_lines(
    const doom::Level& level, const sight::Plan& plan, const sight::Scene& scene,
    std::span<const sight::AreaHeights> heights,
    std::span<const std::array<std::uint32_t, 2>> pairs);

}  // namespace sectorkit::reject
