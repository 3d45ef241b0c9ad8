#pragma once

#include <array>
#include <vector>

#include "buildengine/map.hpp"

namespace sectorkit::test {

/// The file of `map`, in the version that it names.
[[nodiscard]] Blob write_build_map(const buildengine::Map& map);

/// Adds a room with walls from `from` to `to`, north first, and returns its number. Places are in
/// texels with y and z up. Walls that it shares whole with a room that it meets become portals.
int add_build_room(buildengine::Map& map, std::array<int, 3> from, std::array<int, 3> to);

/// An ART file of tiles with these widths and heights. Tile n's pixels count up from n.
[[nodiscard]] Blob make_art(int first, const std::vector<std::array<int, 2>>& sizes);

}  // namespace sectorkit::test
