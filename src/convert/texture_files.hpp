#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "archive/stack.hpp"
#include "convert/materials.hpp"
#include "convert/output.hpp"

namespace sectorkit::convert {

/// Materials as files of one kind, by name.
struct EncodedTextures {
  std::map<std::string, Blob> files;
  std::vector<std::string> notices;  ///< On those that were damaged, and became placeholders.
};

/// The palette that a kind of texture needs, if any: from `file`, or without one from the stack.
/// Throws InputError if there is none.
[[nodiscard]] image::Palette target_palette(TextureKind kind, const std::filesystem::path& file,
                                            const archive::Stack& stack);

/// `folder` is where Quake II will look for them, below "textures".
[[nodiscard]] EncodedTextures encode_textures(const Materials& materials, TextureKind kind,
                                              const image::Palette& palette,
                                              const std::string& folder);

/// Names the materials that have no picture, if there are any.
[[nodiscard]] std::optional<std::string> missing_textures_notice(const Materials& materials);

/// One WAD at `place`, or a file for each texture in that folder.
[[nodiscard]] std::vector<OutputFile> texture_files(const EncodedTextures& textures,
                                                    TextureKind kind,
                                                    const std::filesystem::path& place);

/// Quake III's shaders for the skies, gratings and liquids in `folder`.
[[nodiscard]] std::string shader_script(const Materials& materials, const std::string& folder);

}  // namespace sectorkit::convert
