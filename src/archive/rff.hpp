#pragma once

#include <string>
#include <vector>

#include "archive/wad/wad.hpp"

namespace sectorkit::archive {

/// Blood's archive.
[[nodiscard]] bool is_rff(const Blob& file);

/// The deciphered members of version 2.0, 3.0 or 3.1, under names such as "E1M1.MAP". Leaves out
/// entries that only stand for a file outside the archive.
[[nodiscard]] std::vector<Lump> read_rff(const Blob& file, const std::string& where);

}  // namespace sectorkit::archive
