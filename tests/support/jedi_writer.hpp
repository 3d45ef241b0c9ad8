#pragma once

#include <array>
#include <string>

#include "jedi/level.hpp"
#include "sectorkit/blob.hpp"

namespace sectorkit::test {

[[nodiscard]] std::string write_lev(const jedi::Level& level);

/// An uncompressed, opaque picture of these palette indices.
[[nodiscard]] Blob make_bm(int width, int height, const std::string& columns);

/// Adds a room with walls from `from` to `to`, north first, and returns its number. Places are in
/// texels with y and z up. Walls that it shares whole with a room that it meets become adjoins.
/// All of it shows texture 0, which is WALL.BM unless the level has another.
int add_jedi_room(jedi::Level& level, std::array<double, 3> from, std::array<double, 3> to);

}  // namespace sectorkit::test
