#pragma once

#include <cstdint>

#include "doom/map/level.hpp"

namespace sectorkit::test {

enum class Oddity {
  none,       ///< Sound sectors on a coarse grid, so that corners line up everywhere.
  tricks,     ///< Also self-referencing, unclosed and wrongly sided sectors, and lines that overlap
              ///< or cross on the grid.
  crossings,  ///< Also lines that cross between the points of the grid.
};

/// A small level with random floor and ceiling heights, the same for the same arguments.
[[nodiscard]] doom::Level random_level(std::uint32_t seed, Oddity oddity);

}  // namespace sectorkit::test
