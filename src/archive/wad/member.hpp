#pragma once

#include <string>
#include <string_view>

#include "archive/wad/wad.hpp"

namespace sectorkit::archive {

/// What an archive's directory says about one member.
struct DirectoryEntry {
  std::string_view name;
  std::size_t offset = 0;
  std::size_t size = 0;
};

/// The member, named in capitals, as far as it lies within `file`.
[[nodiscard]] Lump cut_member(const Blob& file, const DirectoryEntry& entry);

/// What to say of a member that is cut short.
[[nodiscard]] std::string past_the_end(std::string_view name);

/// Whether a file has the name of a PAK, GRP, RFF or GOB.
[[nodiscard]] bool names_plain_archive(std::string_view path);

/// macOS adds such files, named after the real ones, to what it packs or copies.
[[nodiscard]] bool is_companion(std::string_view path);

}  // namespace sectorkit::archive
