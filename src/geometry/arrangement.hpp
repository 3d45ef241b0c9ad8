#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/lists.hpp"
#include "geometry/point.hpp"

namespace sectorkit::geometry {

/// The vertices, edges and faces into which any segments cut the plane.
///
/// Edges meet only at their ends, and overlapping segments share their edges. Everything is exact,
/// except that a crossing is rounded to the nearest Point. Edge `e` has the half-edges `2e` and
/// `2e + 1`, which run in opposite directions, each with its face on its right, as a sidedef has.
struct Arrangement {
  /// The face that reaches to infinity.
  static constexpr std::uint32_t outer_face = 0;

  std::vector<Point> vertices;
  std::vector<std::uint32_t> origins;  ///< Per half-edge, the vertex where it starts.
  std::vector<std::uint32_t> next;     ///< Per half-edge, the one after it around its face.
  std::vector<std::uint32_t> faces;    ///< Per half-edge. A face may have holes.
  std::uint32_t face_count = 1;
  /// Per vertex, the half-edges that start there, counterclockwise from east.
  Lists<std::uint32_t> outgoing;
  /// Per given segment, the half-edges from its start to its end. None if it has no length.
  Lists<std::uint32_t> paths;

  [[nodiscard]] static constexpr std::uint32_t twin(std::uint32_t half) { return half ^ 1; }
  [[nodiscard]] Point from(std::uint32_t half) const { return vertices[origins[half]]; }
  [[nodiscard]] Point to(std::uint32_t half) const { return from(twin(half)); }
  [[nodiscard]] Point direction(std::uint32_t half) const { return to(half) - from(half); }
};

/// Real maps have at most a few thousand places where a line is cut by another.
inline constexpr std::size_t max_cuts = 2'000'000;

/// Throws InputError, starting with `where`, if there are more than `max_cuts`.
[[nodiscard]] Arrangement arrange(std::span<const Segment> segments, std::string_view where);

}  // namespace sectorkit::geometry
