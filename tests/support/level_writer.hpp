#pragma once

#include <vector>

#include "archive/wad/wad.hpp"
#include "doom/map/level.hpp"

namespace sectorkit::test {

/// The lumps that an editor saves for a level in its format, from the marker on, without nodes.
[[nodiscard]] std::vector<archive::Lump> lumps_of(const doom::Level& level);

/// A PWAD of those.
[[nodiscard]] Blob wad_of(const doom::Level& level);

/// The first level of a WAD.
[[nodiscard]] doom::Level level_in(const Blob& wad);

/// A WAD after Debian's zdbsp built its nodes, given these flags.
[[nodiscard]] Blob with_nodes(const Blob& wad, const std::string& flags = "");

}  // namespace sectorkit::test
