#include "risen3d/texture_facts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::risen3d {

TextureLookup lookup_in(const doom::TextureSet& textures, bool for_flats) {
  return [&textures, for_flats](std::string_view name) -> std::optional<TextureFacts> {
    const doom::ScaledTexture found = textures.find(name, for_flats);
    if (!found.texture.picture) return std::nullopt;
    TextureFacts facts{found.texture.height / found.y_scale};
    try {
      facts.is_masked =
          std::ranges::count(found.texture.picture().pixels, 0, &image::Colour::alpha) != 0;
    } catch (const InputError&) {
      // Whoever wants the picture reports the damage. Its height is still good.
      facts.is_masked = false;
    }
    return facts;
  };
}

TextureLookup lookup_in(const play::Definitions& definitions) {
  return [&definitions](std::string_view name) -> std::optional<TextureFacts> {
    const auto found = definitions.texture_heights.find(to_upper(name));
    if (found == definitions.texture_heights.end()) return std::nullopt;
    return TextureFacts{1.0 * found->second};
  };
}

TextureFacts guess_facts(std::string_view name) {
  return {matches_mask(name, "STEP*") ? 16.0 : 128.0, matches_mask(name, "MID*")};
}

}  // namespace sectorkit::risen3d
