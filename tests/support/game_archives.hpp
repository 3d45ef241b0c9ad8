#pragma once

#include <vector>

#include "archive/wad/wad.hpp"

namespace sectorkit::test {

[[nodiscard]] Blob make_grp(const std::vector<archive::Lump>& members);
[[nodiscard]] Blob make_gob(const std::vector<archive::Lump>& members);
/// `version` is 0x200, 0x300 or 0x301. From 3.0, every other member is enciphered.
[[nodiscard]] Blob make_rff(const std::vector<archive::Lump>& members, int version);

}  // namespace sectorkit::test
