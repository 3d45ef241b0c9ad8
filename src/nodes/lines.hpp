#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/lists.hpp"
#include "geometry/point.hpp"

namespace sectorkit::nodes {

/// The sides of a line, as bits. The front is on its right.
enum Sides : std::uint8_t { no_sides = 0, front = 1, back = 2, both_sides = 3 };

/// Where one line meets another, which is not parallel to it.
struct Crossing {
  std::uint32_t line = 0;
  std::uint32_t other = 0;
};

/// A stretch of a line. Both sides of a linedef stay one piece until a partition runs along it. A
/// piece without sides is a guard: it makes no seg, and is only there to be costly to split.
struct Piece {
  std::array<float, 4> ends{};  ///< Roughly: x and y of the start, and of the end, in map units.
  float seg_count = 0;
  float split_cost = 0;
  std::uint32_t line = 0;
  /// The lines that cut off its start and its end; `no_index` for the line's own.
  std::array<std::uint32_t, 2> cuts{no_index, no_index};
  std::uint8_t sides = no_sides;
  bool is_spent = false;  ///< A partition along it would separate nothing.
};

/// The lines that pieces lie on and partitions run along, with exact answers about them. No
/// crossing is ever rounded before the tree is whole.
class Lines {
 public:
  /// `x * normal_x + y * normal_y + offset` is roughly the distance to the line's left.
  struct Equation {
    float normal_x = 0;
    float normal_y = 0;
    float offset = 0;
    /// Equal for most lines that are collinear, and for few others.
    std::uint32_t family = 0;
  };

  /// Coordinates are within 2^16 map units.
  explicit Lines(std::vector<geometry::Segment> segments);

  [[nodiscard]] std::size_t size() const { return segments_.size(); }
  [[nodiscard]] const geometry::Segment& operator[](std::uint32_t line) const {
    return segments_[line];
  }
  [[nodiscard]] geometry::Point direction(std::uint32_t line) const {
    return segments_[line].to - segments_[line].from;
  }
  [[nodiscard]] const Equation& equation(std::uint32_t line) const { return equations_[line]; }
  /// No rough distance is off by more than this.
  [[nodiscard]] float tolerance() const { return tolerance_; }

  /// All of a line.
  [[nodiscard]] Piece piece_of(std::uint32_t line, std::uint8_t sides, float split_cost) const;

  /// 1 if a point is left of `line`, -1 if it is right of it, and 0 if it is on it.
  [[nodiscard]] int side_of(std::uint32_t line, Crossing point) const;
  /// The same for a piece's start and its end.
  [[nodiscard]] std::array<int, 2> sides_of(std::uint32_t line, const Piece& piece) const {
    const Equation& of = equations_[line];
    std::array<int, 2> sides{};
    for (std::size_t end = 0; end < 2; ++end) {
      const float distance =
          piece.ends[2 * end] * of.normal_x + piece.ends[2 * end + 1] * of.normal_y + of.offset;
      sides[end] = distance > tolerance_    ? 1
                   : distance < -tolerance_ ? -1
                                            : exact_side(line, piece, end);
    }
    return sides;
  }
  /// Of a piece that lies on `line`, the sides that look to the line's right and to its left.
  [[nodiscard]] std::array<std::uint8_t, 2> facing(std::uint32_t line, const Piece& piece) const;

  /// The nearest point whose coordinates are multiples of `step`. It depends on the place alone,
  /// and not on the lines that name it.
  [[nodiscard]] geometry::Point rounded(Crossing point, std::int64_t step = 1) const;
  /// The same for a piece's start (0) or its end (1).
  [[nodiscard]] geometry::Point end_of(const Piece& piece, std::size_t end,
                                       std::int64_t step = 1) const;

 private:
  [[nodiscard]] int exact_side(std::uint32_t line, const Piece& piece, std::size_t end) const;
  /// For the start and the end of `other`, a multiple of the distance to the left of `line`.
  [[nodiscard]] std::array<geometry::Wide, 2> distances(std::uint32_t line,
                                                        std::uint32_t other) const;

  std::vector<geometry::Segment> segments_;
  std::vector<Equation> equations_;
  float tolerance_ = 0;
};

}  // namespace sectorkit::nodes
