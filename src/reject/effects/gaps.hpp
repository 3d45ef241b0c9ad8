#pragma once

#include "base/bit_matrix.hpp"
#include "reject/effects/rooms.hpp"

namespace sectorkit::reject {

/// Clears the pairs whose rooms are more than two borders apart, and whose outlines nowhere come
/// within `distance` map units of each other.
void hide_across_gaps(BitMatrix& visible, const doom::Level& level, const Rooms& rooms,
                      int distance);

}  // namespace sectorkit::reject
