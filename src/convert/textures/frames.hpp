#pragma once

#include <vector>

#include "sectorkit/convert_options.hpp"
#include "world/world.hpp"

namespace sectorkit::convert {

/// The still textures that a format's game is to show in turn. None if the texture stands still
/// there. Quake cannot scroll a texture, so it gets frames that are each shifted a little further.
[[nodiscard]] std::vector<world::Texture> frames_of(const world::Texture& texture, Format format);

}  // namespace sectorkit::convert
