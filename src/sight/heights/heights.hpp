#pragma once

#include "base/bit_matrix.hpp"
#include "sectorkit/progress.hpp"
#include "sight/heights/height_limits.hpp"
#include "sight/scene/scene.hpp"

namespace sectorkit::sight {

/// Clears from `visible` pairs that floors and ceilings separate in every state. It leaves some of
/// those, and clears no other. Given a `focus`, it clears only the pairs of those areas, which
/// takes less time. So it does to name the `pairs` that matter, either way round: it may then leave
/// any other.
void hide_by_heights(const Scene& scene, const HeightLimits& limits, BitMatrix& visible,
                     const Progress& progress = {}, std::span<const std::uint32_t> focus = {},
                     const BitMatrix* pairs = nullptr);

}  // namespace sectorkit::sight
