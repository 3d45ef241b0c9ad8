#pragma once

#include <algorithm>

#include "world/sector_arrangement.hpp"

namespace sectorkit::world {

/// Whether sight gets across a half-edge from any of some sectors on its right.
[[nodiscard]] inline bool lets_through(const SectorArrangement& arrangement,
                                       std::span<const std::uint32_t> sectors, std::uint32_t half) {
  return std::ranges::any_of(sectors, [&](std::uint32_t sector) {
    const Wall* const wall = arrangement.wall_of(sector, half);
    return wall == nullptr || arrangement.leads_on(*wall, half);
  });
}

}  // namespace sectorkit::world
