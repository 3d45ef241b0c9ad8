#pragma once

#include <cmath>

#include "geometry/point.hpp"

namespace sectorkit::geometry {

/// A position or a direction in a plane. In map units, unless its holder says otherwise.
struct Vec2 {
  double x = 0;
  double y = 0;

  /// A Point's own numbers, without loss or scaling. `in_units` gives map units.
  [[nodiscard]] static constexpr Vec2 of(Point p) {
    return {static_cast<double>(p.x), static_cast<double>(p.y)};
  }
  /// Undoes `of`.
  [[nodiscard]] constexpr Point point() const {
    return {static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)};
  }

  auto operator<=>(const Vec2&) const = default;
  constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
  constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
  constexpr Vec2 operator-() const { return {-x, -y}; }
  constexpr Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
};

[[nodiscard]] constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive if `b` points to the left of `a`, but for rounding.
[[nodiscard]] constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// `a` must not be zero.
[[nodiscard]] inline Vec2 normalized(Vec2 a) { return a * (1 / std::sqrt(dot(a, a))); }
[[nodiscard]] constexpr Vec2 left_of(Vec2 direction) { return {-direction.y, direction.x}; }
[[nodiscard]] constexpr Vec2 in_units(Point point) {
  return {to_units(point.x), to_units(point.y)};
}

/// A position or a direction in space, in map units. Right-handed, with z up.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  [[nodiscard]] constexpr Vec2 xy() const { return {x, y}; }

  auto operator<=>(const Vec3&) const = default;
  constexpr Vec3 operator+(Vec3 other) const { return {x + other.x, y + other.y, z + other.z}; }
  constexpr Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
  constexpr Vec3 operator-() const { return {-x, -y, -z}; }
  constexpr Vec3 operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
};

[[nodiscard]] constexpr double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
[[nodiscard]] inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }
[[nodiscard]] inline Vec3 normalized(Vec3 a) {
  const double size = length(a);
  return size > 0 ? Vec3{a.x / size, a.y / size, a.z / size} : a;
}

/// A direction in plan, turned clockwise by a right angle.
[[nodiscard]] constexpr Vec3 right_of(Vec3 direction) { return {direction.y, -direction.x, 0}; }

[[nodiscard]] constexpr Vec3 in_space(Point point, double z = 0) {
  return {to_units(point.x), to_units(point.y), z};
}
[[nodiscard]] inline Point in_plan(Vec3 place) { return from_units(place.x, place.y); }

}  // namespace sectorkit::geometry
