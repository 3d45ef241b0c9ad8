#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "regions/grid.hpp"

/// Up to 32 regions on a grid, each with a mask of the regions that are drawn from it.
namespace sectorkit::regions {

/// Bit n stands for region n.
using Mask = std::uint32_t;

inline constexpr int max_regions = 32;
inline constexpr Mask everything = 0xffffffff;

[[nodiscard]] constexpr Mask bit_of(int region) { return Mask{1} << region; }
[[nodiscard]] constexpr bool has(Mask mask, int region) { return (mask & bit_of(region)) != 0; }

struct Regions {
  std::string level;
  Grid grid;
  std::vector<std::uint8_t> cells{0};     ///< The region of each cell of the grid.
  std::array<Mask, max_regions> masks{};  ///< As stored: 0 means everything.

  /// What is drawn with the camera in a region.
  [[nodiscard]] Mask drawn_from(int region) const {
    return masks[region] == 0 ? everything : masks[region];
  }
  /// What is drawn with the camera at a place. Outside the grid that is everything.
  [[nodiscard]] Mask drawn_from(Vec3 camera) const {
    const std::optional<int> region = region_at(camera);
    return region ? drawn_from(*region) : everything;
  }
  /// Empty outside the grid. What lies there is always drawn. This is also the brush's "pick".
  [[nodiscard]] std::optional<int> region_at(Vec3 place) const {
    const std::optional<std::uint32_t> cell = grid.cell_at(place);
    return cell ? std::optional<int>(cells[*cell]) : std::nullopt;
  }
  /// The regions that some cell has.
  [[nodiscard]] Mask used() const {
    Mask mask = 0;
    for (const std::uint8_t region : cells) mask |= bit_of(region);
    return mask;
  }

  bool operator==(const Regions&) const = default;
};

}  // namespace sectorkit::regions
