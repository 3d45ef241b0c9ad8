#pragma once

#include <array>
#include <string>
#include <string_view>

#include "play/rules/definitions.hpp"

namespace sectorkit::play {

/// DeHackEd's, Boom's, and those of DeHackEd's kin for Heretic and Strife.
inline constexpr std::array<std::string_view, 4> patch_extensions{".deh", ".bex", ".hhe", ".seh"};
[[nodiscard]] bool is_patch_name(std::string_view file);

/// Takes line effects and things' sizes from a patch, and skips the rest, as engines skip what they
/// do not know. Returns whether the text had any part of a patch.
bool read_dehacked(std::string_view text, Definitions& into);

[[nodiscard]] bool looks_like_umapinfo(std::string_view text);
/// Takes the boss actions. Returns what is wrong with the text, if anything.
[[nodiscard]] std::string read_umapinfo(std::string_view text, Definitions& into);

void read_complvl(std::string_view text, Definitions& into);
void read_options(std::string_view text, Definitions& into);

}  // namespace sectorkit::play
