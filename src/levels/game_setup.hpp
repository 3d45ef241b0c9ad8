#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "archive/stack.hpp"
#include "movers/rules.hpp"

namespace sectorkit::levels {

/// Whether a file is a WAD or a PK3.
[[nodiscard]] bool holds_doom_data(const archive::Stack::File& file);

/// Reads the DeHackEd patches that lie beside a file and have its name, as m.deh for m.wad.
void add_patches_beside(const std::filesystem::path& file, movers::Definitions& definitions);

/// How a stack's levels play, by its WADs, PK3s, DeHackEd patches and UMAPINFO files, and by the
/// words of `--game`. A loose file counts if it is named as one of these, and was given by itself
/// or lies at the top of a folder. Throws InputError if one is damaged, or a word is unknown.
[[nodiscard]] movers::GameSetup game_setup(const archive::Stack& stack,
                                           std::span<const std::string> words = {});

}  // namespace sectorkit::levels
