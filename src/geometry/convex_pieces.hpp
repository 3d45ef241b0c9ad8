#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/arrangement.hpp"

namespace sectorkit::geometry {

/// A corner of a piece, and the side that starts there.
struct PieceCorner {
  std::uint32_t vertex = 0;
  std::uint32_t half = no_index;  ///< The side's half-edge; `no_index` if it cuts through a label.
};

struct ConvexPieces {
  std::vector<std::uint32_t> labels;
  Lists<PieceCorner> outlines;  ///< Clockwise. Some corners are straight.
};

/// Quake's compilers allow 128 planes in a brush, of which they add most as bevels.
inline constexpr int max_piece_corners = 20;

/// Whether the way from `a` over `b` to `c` goes straight on, as far as rounded crossings can.
[[nodiscard]] bool is_straight(Point a, Point b, Point c);

/// Cuts the faces into few convex pieces, each of one label, by Hertel and Mehlhorn's method.
/// `labels` has one for each face; faces with `no_index`, as the outer one must be, are left out.
///
/// `marks` is empty, or has one for each half-edge. No straight stretch of an outline then has two
/// different marks, where `no_index` goes with any.
[[nodiscard]] ConvexPieces convex_pieces(const Arrangement& arrangement,
                                         std::span<const std::uint32_t> labels,
                                         std::span<const std::uint32_t> marks = {});

}  // namespace sectorkit::geometry
