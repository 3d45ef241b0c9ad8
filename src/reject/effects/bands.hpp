#pragma once

#include <functional>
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

/// Gets a row, the index of one of its words, and some bits of that word.
using VisitBits = std::function<void(std::uint32_t, std::size_t, std::uint64_t)>;

/// Finds in each column of `visible` the rows that the column's band hides. Rooms that no way joins
/// are outside every band. Threads call `visit` side by side, but only one for each index.
void find_banded(const BitMatrix& visible, const Rooms& rooms, std::span<const Band> bands,
                 const VisitBits& visit);

/// Clears those bits.
void hide_bands(BitMatrix& visible, const Rooms& rooms, std::span<const Band> bands);

}  // namespace sectorkit::reject
