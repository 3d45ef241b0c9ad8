#pragma once

#include <span>
#include <vector>

#include "base/interval.hpp"
#include "sight/scene/layout.hpp"
#include "sight/simd/beam_flow.hpp"

namespace sectorkit::sight {

/// In map units.
struct AreaHeights {
  Interval<int> floor{0, 0};
  Interval<int> ceiling{0, 0};
  /// How far a thing in the area can stick out below the floor or above the ceiling.
  int overhang = 0;
};

/// A layout's floors and ceilings, as limits on sight lines. As in the engines, a floor stops sight
/// only at a line where its height changes, and so does a ceiling.
struct HeightLimits {
  HeightLimits(const Plan& plan, const Layout& layout, std::span<const AreaHeights> heights);

  std::vector<Opening> openings;  ///< Per edge: every sight line crosses it between these heights.
  std::vector<Opening> rooms;     ///< Per label: the lowest floor and the highest ceiling.
  std::vector<float> overhangs;   ///< Per label.
};

}  // namespace sectorkit::sight
