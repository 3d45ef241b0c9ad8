#pragma once

#include <cstdint>
#include <vector>

#include "sight/scene.hpp"

namespace sectorkit::sight {

/// One real line from wall to wall, and the borders and gates that it crosses.
class Chord {
 public:
  struct Crossing {
    double distance;     ///< From the origin, in map units.
    std::uint32_t half;  ///< The line goes on to the right of this.
  };

  /// `near` is a vertex of a border or gate, from which `origin` is sought. The chord has no
  /// crossings if `origin` is not strictly inside a triangle.
  Chord(const Scene& scene, std::uint32_t near, Vec origin, Vec direction);

  [[nodiscard]] const std::vector<Crossing>& crossings() const { return crossings_; }
  /// Stretch `i` ends at crossing `i`, and the last one at the wall.
  [[nodiscard]] double start_of(std::size_t stretch) const {
    return stretch == 0 ? start_ : crossings_[stretch - 1].distance;
  }
  [[nodiscard]] double end_of(std::size_t stretch) const {
    return stretch == crossings_.size() ? end_ : crossings_[stretch].distance;
  }
  /// The place at a distance, in map units.
  [[nodiscard]] std::array<double, 2> place(double distance) const;

 private:
  double trace(const Scene& scene, std::uint32_t triangle, double sign);

  Vec origin_;
  Vec reach_;  ///< Along the chord, to a point outside any mesh.
  double start_ = 0;
  double end_ = 0;
  std::vector<Crossing> crossings_;
};

[[nodiscard]] Vec normalized(Vec v);

}  // namespace sectorkit::sight
