#pragma once

#include <string>
#include <vector>

#include "support/map_builder.hpp"

namespace sectorkit::test {

/// A table as one string for each looker, with 1 for hidden.
using Rows = std::vector<std::string>;

[[nodiscard]] Rows rows_of(const Blob& lump, std::size_t sectors);
[[nodiscard]] Blob lump_of(const Rows& rows);

/// The table of a WAD's level.
[[nodiscard]] Rows rows_in(const Blob& wad, std::size_t level = 0);
/// A PWAD of the level with this REJECT.
[[nodiscard]] Blob wad_with_table(const doom::Level& level, const Blob& lump);

/// Sectors in a row from west to east, each 100 long and 64 wide.
[[nodiscard]] MapBuilder corridor(int sectors = 8);
/// Four sectors around a corner, of which only the first and the last are out of view.
[[nodiscard]] MapBuilder elbow();
inline const Rows elbow_rows{"0001", "0000", "0000", "1000"};

}  // namespace sectorkit::test
