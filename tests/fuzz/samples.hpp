#pragma once

#include <string>
#include <vector>

#include "doom/map/level.hpp"
#include "support/map_builder.hpp"

namespace sectorkit::fuzz {

/// A hall with a pillar, a door, a lift, stairs and a teleporter, in Doom's or Hexen's specials.
[[nodiscard]] test::MapBuilder machine_hall(doom::Format format = doom::Format::doom);

/// Two rooms with ZDoom's slopes, a 3D floor and a polyobject, in Hexen's specials.
[[nodiscard]] test::MapBuilder sloped_rooms(doom::Format format);

/// 768 bytes.
[[nodiscard]] Blob vga_palette();
/// A Doom patch with two posts in each column.
[[nodiscard]] Blob patch_lump(int width, int height);
/// TEXTURE1 with STARTAN3, which has `count` patches: numbers 0 and 1 of PNAMES in turn.
[[nodiscard]] Blob texture_list(int count, bool is_strife = false);

}  // namespace sectorkit::fuzz
