#pragma once

#include <optional>
#include <string_view>

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// Reads a TEXTMAP, leaving indices unchecked. Use `read_level`.
[[nodiscard]] Level read_udmf_level(const LevelLumps& lumps);

/// Whether a namespace, in lower case, has Hexen's specials. Engines that accept a name which they
/// do not know give it the game's own.
[[nodiscard]] bool is_hexen_namespace(std::string_view name);
[[nodiscard]] bool is_known_namespace(std::string_view name);

/// A finite decimal or hexadecimal number.
[[nodiscard]] std::optional<double> parse_udmf_number(std::string_view text);

}  // namespace sectorkit::doom
