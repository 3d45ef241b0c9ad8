#pragma once

#include "play/bounds/height_ranges.hpp"

namespace sectorkit::play {

/// Sets what `ranges` says about things, taking the level's Definitions as the whole truth. Leaves
/// it as it is where things can have any size.
void measure_things(const doom::Level& level, const Rules& rules, HeightRanges& ranges);

}  // namespace sectorkit::play
