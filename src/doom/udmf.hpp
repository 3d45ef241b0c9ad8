#pragma once

#include <optional>
#include <string_view>

#include "doom/level.hpp"

namespace sectorkit::doom {

/// Reads a TEXTMAP, leaving indices unchecked. Use `read_level`.
[[nodiscard]] Level read_udmf_level(const LevelLumps& lumps);

/// A finite decimal or hexadecimal number.
[[nodiscard]] std::optional<double> parse_udmf_number(std::string_view text);

}  // namespace sectorkit::doom
