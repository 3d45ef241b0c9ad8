#pragma once

#include <string>
#include <vector>

#include "archive/wad/wad.hpp"

namespace sectorkit::archive {

/// Quake's and Quake II's archive.
[[nodiscard]] bool is_pak(const Blob& file);

/// Its files, each named by its whole path. Throws InputError if its directory is damaged.
[[nodiscard]] std::vector<Lump> read_pak(const Blob& file, const std::string& where);

}  // namespace sectorkit::archive
