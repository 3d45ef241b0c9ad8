#pragma once

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// Reads Doom's or Hexen's format, leaving indices unchecked. Use `read_level`.
[[nodiscard]] Level read_binary_level(const LevelLumps& lumps);

}  // namespace sectorkit::doom
