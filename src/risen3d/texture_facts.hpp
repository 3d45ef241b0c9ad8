#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "doom/assets/textures.hpp"
#include "play/rules/definitions.hpp"

namespace sectorkit::risen3d {

/// What a structure takes from a texture.
struct TextureFacts {
  double height = 0;  ///< In map units.
  bool is_masked = false;
};

/// Gives nothing for a texture that it does not know.
using TextureLookup = std::function<std::optional<TextureFacts>(std::string_view name)>;

/// Draws each texture to find its holes. `textures` must outlive the result.
[[nodiscard]] TextureLookup lookup_in(const doom::TextureSet& textures, bool for_flats = false);
/// Knows heights alone, and calls nothing masked. `definitions` must outlive the result.
[[nodiscard]] TextureLookup lookup_in(const play::Definitions& definitions);

/// What stands in for a texture that is not known.
[[nodiscard]] TextureFacts guess_facts(std::string_view name);

}  // namespace sectorkit::risen3d
