#pragma once

#include <filesystem>
#include <optional>

#include "archive/stack.hpp"
#include "image/picture.hpp"
#include "sectorkit/convert_options.hpp"

namespace sectorkit::convert {

/// The kind of textures that the options ask for, or else the one that their format's game reads.
/// Quake II's is WAL where there is a palette for it, and TGA where there is not. Options that
/// only say where the textures are get none.
[[nodiscard]] TextureKind texture_kind_of(const Options& options, const archive::Stack& stack);

/// The palette that a kind of texture needs, if any: from `file`, or without one from the stack.
/// Quake's is built in. Throws InputError if there is none.
[[nodiscard]] image::Palette target_palette(TextureKind kind, const std::filesystem::path& file,
                                            const archive::Stack& stack);

}  // namespace sectorkit::convert
