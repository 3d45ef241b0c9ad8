#pragma once

#include <string>
#include <vector>

#include "archive/wad/wad.hpp"

namespace sectorkit::archive {

/// The archive of Dark Forces.
[[nodiscard]] bool is_gob(const Blob& file);

/// The members in stored order, under names such as "SECBASE.LEV".
[[nodiscard]] std::vector<Lump> read_gob(const Blob& file, const std::string& where);

}  // namespace sectorkit::archive
