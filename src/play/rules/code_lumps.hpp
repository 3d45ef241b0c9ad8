#pragma once

#include <string_view>

#include "play/rules/definitions.hpp"

// The lumps by which engines run code or specials that we do not interpret. Names are in capitals.
namespace sectorkit::play {

/// Whether a lump or a file of this name can run any action, whatever it holds.
[[nodiscard]] bool holds_code(std::string_view name);

/// Whether what a lump can do depends on its text, which `note_code` then takes.
[[nodiscard]] bool may_hold_code(std::string_view name);
void note_code(std::string_view name, std::string_view text, Definitions& into);

}  // namespace sectorkit::play
