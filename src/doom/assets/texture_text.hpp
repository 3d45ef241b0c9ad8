#pragma once

#include <functional>
#include <string_view>

#include "doom/texture_list.hpp"

namespace sectorkit::doom {

/// Gives the definitions of the file that an `#include` names.
using TextureInclude = std::function<std::vector<TextureDefinition>(const std::string& name)>;

/// Reads ZDoom's TEXTURES, in order. Passes over what changes only a patch's colours, and without
/// `include` over other files. Throws InputError, naming the line.
[[nodiscard]] std::vector<TextureDefinition> read_texture_text(std::string_view text,
                                                               const std::string& where,
                                                               const TextureInclude& include = {});

}  // namespace sectorkit::doom
