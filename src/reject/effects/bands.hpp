#pragma once

#include <span>

#include "base/bit_matrix.hpp"
#include "reject/effects/rooms.hpp"

namespace sectorkit::reject {

/// The rooms that lie at least `from` and fewer than `to` borders away. The default hides nothing.
struct Band {
  int from = 0;
  int to = 0;
  bool hides_outside = false;  ///< If not, it hides what is inside.
};

/// Clears in each column of `visible` the rows that the column's band hides. Rooms that no way
/// joins are outside every band.
void hide_bands(BitMatrix& visible, const Rooms& rooms, std::span<const Band> bands);

}  // namespace sectorkit::reject
