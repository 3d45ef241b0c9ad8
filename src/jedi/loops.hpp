#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "jedi/level.hpp"

namespace sectorkit::jedi {

/// The walls that `close_loops` changed, by their place in the sector.
struct LoopRepairs {
  std::vector<std::uint32_t> turned;
  std::vector<std::uint32_t> added;
};

/// Makes as many walls end at each point as start there, which the game does not ask for. Throws
/// InputError, starting with `where`, past the limit of 256 loose ends.
[[nodiscard]] LoopRepairs close_loops(std::vector<Wall>& walls, std::string_view where);

}  // namespace sectorkit::jedi
