#pragma once

#include "base/bit_matrix.hpp"
#include "base/progress.hpp"
#include "sight/relief.hpp"
#include "sight/scene.hpp"

namespace sectorkit::sight {

/// Clears from `visible` pairs that floors and ceilings separate in every state. It leaves some of
/// those, and clears no other. Given a `focus`, it clears only the pairs of those areas, which
/// takes less time.
void hide_by_heights(const Scene& scene, const Relief& relief, BitMatrix& visible,
                     const Progress& progress = {}, std::span<const std::uint32_t> focus = {});

}  // namespace sectorkit::sight
