#pragma once

#include "base/bit_matrix.hpp"
#include "sight/heights/height_limits.hpp"
#include "sight/lines/sight_lines.hpp"
#include "sight/scene/plan.hpp"

namespace sectorkit::test {

/// Who sees whom, found by following one line of every kind that there is. Shares no code with the
/// builder. For small plans with whole coordinates, and without claims.
[[nodiscard]] BitMatrix slow_visible(const sight::Plan& plan);

/// The pairs that an engine's test finds in view along random lines, with each plane somewhere in
/// its range and each thing anywhere that its area's overhang allows.
[[nodiscard]] BitMatrix sampled_visible(const sight::Plan& plan,
                                        std::span<const sight::AreaHeights> heights, int lines);

/// Whether a segment crosses no wall and breaks no path rule.
[[nodiscard]] bool is_clear(const sight::Plan& plan, const sight::SightLine& line);

}  // namespace sectorkit::test
