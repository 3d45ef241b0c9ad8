#include "buildengine/painter.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sectorkit::buildengine {

float Painter::light(int shade) const {
  return std::clamp(1 - static_cast<float>(shade) / shades_, 0.F, 1.F);
}

world::Surface Painter::surface(world::Look look, int tile, int shade,
                                const world::Mapping& mapping) {
  const auto [entry, is_new] = textures_.try_emplace(tile, size32(world_.textures));
  if (is_new) {
    const Tile found = art_.tile(tile);
    world::Texture texture{fmt::format("tile{:04}", tile), found.width, found.height};
    if (!found.pixels.empty() && art_.palette()) {
      texture.picture = [found, palette = *art_.palette()] { return draw_tile(found, palette); };
    }
    world_.textures.push_back(std::move(texture));
  }
  return {look, entry->second, mapping, light(shade)};
}

}  // namespace sectorkit::buildengine
