#pragma once

#include <span>
#include <string_view>

#include "sectorkit/blob.hpp"

namespace sectorkit {

/// What a file holds, as far as its first bytes tell. From `text` on, all are kinds of text.
enum class FileKind {
  iwad,
  pwad,
  zip,
  texture_wad,
  png,
  glb,
  binary,
  text,
  html,
  svg,
  json,
  pair_list,  ///< Comments, and lines of two numbers, as REPORT writes.
};

/// How many bytes `kind_of` looks at.
inline constexpr std::size_t telling_bytes = 4096;

/// The kind of the file that these pieces make.
[[nodiscard]] FileKind kind_of(std::span<const Blob> pieces);

/// As in "an IWAD".
[[nodiscard]] std::string_view describe(FileKind kind);

}  // namespace sectorkit
