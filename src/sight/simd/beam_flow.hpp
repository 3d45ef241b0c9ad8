#pragma once

#include <cstddef>
#include <cstdint>

namespace sectorkit::sight {

// Plain data only, as in hit_test.hpp. Lengths are map units. All rays of a flow run in nearly one
// direction: `t` is along it, `y` is to its left, and a ray's drift is its dy/dt.

/// A height that sight lines cannot pass.
struct Limit {
  float height;
  float give;  ///< 1 if the things' overhang moves it, as where no engine tests it; else 0.
};

struct Opening {
  Limit bottom;
  Limit top;
};

/// A side through which rays can leave a triangle.
struct Exit {
  float right_t, right_y;
  float left_t, left_y;
  float least_drift, most_drift;  ///< Of the rays that cross it this way.
  float t_per_y;                  ///< Along the side; 0 where that runs with the rays.
  float t_spread;                 ///< How far `t_per_y` can be off in placing a crossing.
  Opening opening;
  std::uint32_t triangle;  ///< The one beyond.
  std::uint32_t label;     ///< Beyond a border, with the void last; 0xffffffff for any other side.
};

/// The rays that cross a short piece of an exit.
struct Beam {
  float least_t, most_t;
  float least_y, most_y;
  float overhang;
  std::uint32_t exit;
  std::uint32_t label;  ///< Of the face that they leave.
};

/// Follows a few beams at once. Triangles are numbered so that most exits lead to a higher one.
struct BeamFlow {
  /// The floats of scratch space for each beam in each triangle.
  static constexpr std::size_t state_size = 17;

  const Exit* exits;
  const std::uint32_t* first_exits;  ///< Per triangle, and one more for the end.
  const Beam* beams;
  std::size_t beam_count;
  float margin;  ///< Covers the rounding of places.

  float* states;          ///< Scratch for all triangles, aligned for vectors.
  std::uint32_t* slots;   ///< Per triangle; zero before and after.
  std::uint32_t* queue;   ///< Scratch, per triangle.
  std::uint32_t* passed;  ///< Scratch, per triangle.

  std::uint8_t* reached;  ///< Per label, gains a bit for each beam that may enter it.
  std::uint32_t* labels;  ///< Gets the labels whose bits were zero. The flow returns how many.
};

}  // namespace sectorkit::sight
