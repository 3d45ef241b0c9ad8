#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "play/bounds/height_ranges.hpp"
#include "sight/lines/sight_lines.hpp"
#include "sight/scene/plan.hpp"

namespace sectorkit::reject {

/// A two-sided linedef that is in the way of a sight line in every state.
struct Obstacle {
  enum class Kind {
    closed,  ///< It never opens.
    sill,    ///< Its floor is never below `height`.
    lintel,  ///< Its ceiling is never above `height`.
  };

  Kind kind = Kind::closed;
  std::uint32_t linedef = 0;
  int height = 0;
};

/// The first closed line that `line` crosses. Or else the step that reaches farthest into the view
/// between two other places on the way, if any step fills it.
[[nodiscard]] std::optional<Obstacle> find_obstacle(const sight::Plan& plan,
                                                    std::span<const play::SectorRange> ranges,
                                                    const sight::SightLine& line);

}  // namespace sectorkit::reject
