#pragma once

#include <string>
#include <vector>

#include "archive/wad/wad.hpp"

namespace sectorkit::archive {

/// The Build engine's archive, whatever its extension: Powerslave calls it STUFF.DAT.
[[nodiscard]] bool is_grp(const Blob& file);

/// The members in stored order, under names such as "E1L1.MAP".
[[nodiscard]] std::vector<Lump> read_grp(const Blob& file, const std::string& where);

}  // namespace sectorkit::archive
