#pragma once

#include <array>
#include <span>
#include <vector>

#include "sight/heights/direction_sweep.hpp"

namespace sectorkit::sight {

/// Which labels lie in the way of a beam, walls and heights aside.
class Swaths {
 public:
  /// A bit for each label that a beam could enter, and for some others.
  class Swath {
   public:
    [[nodiscard]] std::uint64_t word(std::size_t index) const {
      return sides_[0][index] & sides_[1][index] & sides_[2][index];
    }

   private:
    friend Swaths;
    std::array<const std::uint64_t*, 3> sides_{};
  };

  explicit Swaths(const PortalMesh& portal_mesh);

  /// Measures the labels for rays of these drifts.
  void set(std::span<const DirectionSweep::Entry> entries, Interval<float> drifts);

  /// Of some beams together.
  [[nodiscard]] Swath of(std::span<const Beam> beams) const;

 private:
  static constexpr int steps = 256;
  using Reach = std::array<float, 3>;  ///< To the left, to the right and onward.

  /// The labels that reach past each of some parallel lines.
  struct Side {
    float least = 0;
    float steps_per_unit = 0;
    std::vector<std::uint64_t> labels;  ///< A row of bits for each step.

    [[nodiscard]] std::size_t step_of(float reach) const;
  };

  std::vector<Reach> reaches_;  ///< Per label.
  std::size_t words_per_row_;
  float margin_;
  Interval<float> drifts_{0, 0};
  std::array<Side, 3> sides_;
};

}  // namespace sectorkit::sight
