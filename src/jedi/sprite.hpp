#pragma once

#include "geometry/vector.hpp"
#include "jedi/bitmap.hpp"

namespace sectorkit::jedi {

/// An FME file, or the first frame of a WAX as seen from the front.
struct Sprite {
  Bitmap cell;
  geometry::Vec2 top_left;  ///< To the right of its object and above it, in the engine's units.
  geometry::Vec2 size;
};

/// Throws InputError if the file is damaged.
[[nodiscard]] Sprite read_sprite(const Blob& file, bool is_wax, const std::string& where);

}  // namespace sectorkit::jedi
