#pragma once

#include <cstddef>
#include <cstdint>

namespace sectorkit::sight {

// Plain data only: this header is also compiled for other instruction sets, and an inline function
// from there could end up serving the whole program.

/// Four pieces of borders, each within one triangle. Unused places have no labels.
struct alignas(32) PieceBlock {
  static constexpr std::size_t size = 4;
  double x0[size];
  double y0[size];
  double x1[size];
  double y1[size];
  std::uint64_t labels[size];  ///< Those on both sides, as bits of the piece's group.
};

/// Pieces of one triangle that lie close together.
struct PieceGroup {
  static constexpr std::size_t max_size = 32;  ///< So that their labels fit a word.
  std::uint32_t first_block;
  std::uint32_t end_block;
  std::uint64_t all_labels;
  double centre_x, centre_y;  ///< Of a box around them.
  double half_width, half_height;
};

/// One wedge to test against the pieces in one triangle.
struct Probe {
  double right_x, right_y;
  double left_x, left_y;
  std::uint32_t triangle;
  std::uint32_t holds_apex;  ///< Pieces may then lie behind the apex.
};

struct HitTest {
  const PieceBlock* blocks;
  const PieceGroup* groups;
  const std::uint32_t* first_groups;  ///< Per triangle, and one more for the end.
  const Probe* probes;
  std::size_t probe_count;
  double apex_x, apex_y;
  bool is_ray;          ///< Each wedge is a single ray, a hair clockwise of its direction.
  std::uint64_t* hits;  ///< Per group, gains the labels of the pieces that reach into a wedge.
};

}  // namespace sectorkit::sight
