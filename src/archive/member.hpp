#pragma once

#include <string>
#include <string_view>

#include "archive/wad.hpp"

namespace sectorkit::archive {

/// What an archive's directory says about one member.
struct DirectoryEntry {
  std::size_t index = 0;
  std::string_view name;
  std::size_t offset = 0;
  std::size_t size = 0;
};

/// The member, named in capitals. Throws InputError if it does not lie within `file`.
[[nodiscard]] Lump cut_member(const Blob& file, const DirectoryEntry& entry,
                              const std::string& where);

/// macOS adds such files, named after the real ones, to what it packs or copies.
[[nodiscard]] bool is_companion(std::string_view path);

}  // namespace sectorkit::archive
