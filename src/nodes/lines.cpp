// A crossing is never stored as a point, but as the two lines that make it. If the ends of the
// first lie at the signed distances e0 and e1 from the second, and at s0 and s1 from a third, then
// the crossing's distance from the third is (s0 e1 - s1 e0) / (e1 - e0). Doubles settle its sign
// unless it is small, and then 128 bits hold it, even where they do not hold the two products.

#include "nodes/lines.hpp"

#include <algorithm>
#include <bit>

#include "geometry/vector.hpp"

namespace sectorkit::nodes {
namespace {

using geometry::Point;
using geometry::Wide;

int sign_of(Wide value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

/// Of a0 b1 - a1 b0.
int sign_of_determinant(const std::array<Wide, 2>& a, const std::array<Wide, 2>& b) {
  const double first = static_cast<double>(a[0]) * static_cast<double>(b[1]);
  const double second = static_cast<double>(a[1]) * static_cast<double>(b[0]);
  if (std::abs(first - second) > 0x1p-40 * std::abs(first)) return first > second ? 1 : -1;
  __extension__ using Wrapping = unsigned __int128;
  return sign_of(static_cast<Wide>(static_cast<Wrapping>(a[0]) * static_cast<Wrapping>(b[1]) -
                                   static_cast<Wrapping>(a[1]) * static_cast<Wrapping>(b[0])));
}

/// Halves go up.
Wide rounded_quotient(Wide dividend, Wide divisor) {
  if (divisor < 0) return rounded_quotient(-dividend, -divisor);
  const Wide doubled = 2 * dividend + divisor;
  return doubled / (2 * divisor) - (doubled % (2 * divisor) < 0 ? 1 : 0);
}

std::uint32_t family_of(const Lines::Equation& line) {
  const float sign = line.normal_x > 0 || (line.normal_x == 0 && line.normal_y > 0) ? 1 : -1;
  std::uint32_t hash = 0;
  // Adding 0 turns -0 into it.
  for (const float value : {line.normal_x, line.normal_y, line.offset})
    hash = std::rotl((hash ^ std::bit_cast<std::uint32_t>(sign * value + 0.0F)) * 0x9e3779b1, 15);
  return hash * 0x85ebca6b;
}

}  // namespace

Lines::Lines(std::vector<geometry::Segment> segments) : segments_(std::move(segments)) {
  std::int64_t reach = geometry::unit;
  equations_.reserve(segments_.size());
  for (const auto& [from, to] : segments_) {
    reach = std::max({reach, std::abs(from.x) + std::abs(from.y), std::abs(to.x) + std::abs(to.y)});
    Equation& equation = equations_.emplace_back();
    if (from == to) continue;
    const geometry::Vec2 normal = left_of(normalized(in_units(to - from)));
    equation = {static_cast<float>(normal.x), static_cast<float>(normal.y),
                static_cast<float>(-dot(normal, in_units(from)))};
    equation.family = family_of(equation);
  }
  // Each of eight roundings is at most 2^-24 of the reach, and a crossing is rounded to a Point.
  tolerance_ = static_cast<float>(geometry::to_units(reach) * 0x1p-20 + geometry::to_units(2));
}

Piece Lines::piece_of(std::uint32_t line, std::uint8_t sides, float split_cost) const {
  const auto rough = [](std::int64_t value) {
    return static_cast<float>(geometry::to_units(value));
  };
  const auto [from, to] = segments_[line];
  return {.ends = {rough(from.x), rough(from.y), rough(to.x), rough(to.y)},
          .seg_count = static_cast<float>(std::popcount(sides)),
          .split_cost = split_cost,
          .line = line,
          .sides = sides,
          .is_spent = sides == no_sides};
}

std::array<Wide, 2> Lines::distances(std::uint32_t line, std::uint32_t other) const {
  const Point start = segments_[line].from;
  return {cross(direction(line), segments_[other].from - start),
          cross(direction(line), segments_[other].to - start)};
}

int Lines::side_of(std::uint32_t line, Crossing point) const {
  if (point.line == line || point.other == line) return 0;
  const std::array<Wide, 2> from_other = distances(point.other, point.line);
  return sign_of_determinant(distances(line, point.line), from_other) *
         sign_of(from_other[1] - from_other[0]);
}

int Lines::exact_side(std::uint32_t line, const Piece& piece, std::size_t end) const {
  if (piece.cuts[end] != no_index) return side_of(line, {piece.line, piece.cuts[end]});
  const geometry::Segment& own = segments_[piece.line];
  return geometry::side_of(segments_[line].from, segments_[line].to, end == 0 ? own.from : own.to);
}

std::array<std::uint8_t, 2> Lines::facing(std::uint32_t line, const Piece& piece) const {
  const auto only = [&](Sides side) { return static_cast<std::uint8_t>(piece.sides & side); };
  if (dot(direction(line), direction(piece.line)) > 0) return {only(front), only(back)};
  return {only(back), only(front)};
}

Point Lines::rounded(Crossing point, std::int64_t step) const {
  const auto [start, end] = distances(point.other, point.line);
  const auto along = [&, e0 = start, e1 = end](std::int64_t from, std::int64_t to) {
    return static_cast<std::int64_t>(rounded_quotient(from * e1 - to * e0, (e1 - e0) * step)) *
           step;
  };
  const auto [from, to] = segments_[point.line];
  return {along(from.x, to.x), along(from.y, to.y)};
}

Point Lines::end_of(const Piece& piece, std::size_t end, std::int64_t step) const {
  if (piece.cuts[end] != no_index) return rounded({piece.line, piece.cuts[end]}, step);
  return end == 0 ? segments_[piece.line].from : segments_[piece.line].to;
}

}  // namespace sectorkit::nodes
