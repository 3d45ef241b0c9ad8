#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

namespace sectorkit::geometry {

/// Holds any product of two coordinates exactly.
__extension__ using Wide = __int128;

/// Coordinates count 1/65536 of a map unit, as the engines' do.
inline constexpr std::int64_t unit = 65536;

/// All of this folder is exact for coordinates up to this size, which is 2^22 map units.
inline constexpr std::int64_t max_coordinate = std::int64_t{1} << 38;

/// A place or a direction in plan. y points up, so "left" is counterclockwise.
struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;

  auto operator<=>(const Point&) const = default;
  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  constexpr Point operator-() const { return {-x, -y}; }
};

struct Segment {
  Point from;
  Point to;
};

[[nodiscard]] inline Point from_units(double x, double y) {
  return {std::llround(x * unit), std::llround(y * unit)};
}
[[nodiscard]] constexpr double to_units(std::int64_t coordinate) {
  return static_cast<double>(coordinate) / unit;
}

/// Positive if `b` points to the left of `a`.
[[nodiscard]] constexpr Wide cross(Point a, Point b) { return Wide{a.x} * b.y - Wide{a.y} * b.x; }
[[nodiscard]] constexpr Wide dot(Point a, Point b) { return Wide{a.x} * b.x + Wide{a.y} * b.y; }

/// 1 if `c` is left of the line from `a` to `b`, -1 if it is right of it, 0 if it is on it.
[[nodiscard]] constexpr int side_of(Point a, Point b, Point c) {
  const Wide area = cross(b - a, c - a);
  return static_cast<int>(area > 0) - static_cast<int>(area < 0);
}

/// Whether a direction's angle, counterclockwise from east, is at least 0 and under 180 degrees.
[[nodiscard]] constexpr bool points_up(Point d) { return d.y > 0 || (d.y == 0 && d.x > 0); }

/// Orders directions by that angle.
[[nodiscard]] constexpr bool angle_less(Point a, Point b) {
  return points_up(a) != points_up(b) ? points_up(a) : cross(a, b) > 0;
}

}  // namespace sectorkit::geometry
