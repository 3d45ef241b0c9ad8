#pragma once

#include <xsimd/xsimd.hpp>

#include "sight/simd/hit_test.hpp"

namespace sectorkit::sight {

/// Every `Arch` does the same operations on each piece, and so gives the same bits.
template <class Arch>
class HitTester {
 public:
  [[gnu::flatten]] static void run(const HitTest& test) {
    for (const Probe* probe = test.probes; probe != test.probes + test.probe_count; ++probe) {
      const HitTester tester(test, *probe);
      const std::uint32_t end = test.first_groups[probe->triangle + 1];
      for (std::uint32_t index = test.first_groups[probe->triangle]; index != end; ++index) {
        const PieceGroup& group = test.groups[index];
        test.hits[index] |= tester.labels_met(group, test.hits[index], probe->holds_apex != 0);
      }
    }
  }

 private:
  using Doubles = xsimd::batch<double, Arch>;
  using Words = xsimd::batch<std::uint64_t, Arch>;

  /// The points where `a * x + b * y > limit`.
  struct HalfPlane {
    double a;
    double b;
    double limit;

    HalfPlane(double normal_x, double normal_y, const HitTest& test, double depth)
        : a(normal_x),
          b(normal_y),
          limit(a * test.apex_x + b * test.apex_y +
                depth * (__builtin_fabs(a) + __builtin_fabs(b))) {}

    [[nodiscard]] auto holds(Doubles x, Doubles y) const {
      return Doubles(a) * x + Doubles(b) * y > Doubles(limit);
    }
    [[nodiscard]] double at_centre(const PieceGroup& group) const {
      return a * group.centre_x + b * group.centre_y - limit;
    }
    [[nodiscard]] double spread(const PieceGroup& group) const {
      return __builtin_fabs(a) * group.half_width + __builtin_fabs(b) * group.half_height;
    }
  };

  /// A piece must reach this far into a wedge, in 1/65536 of a map unit. That is more than the
  /// rounding of clipped pieces, and far less than the gap between a ray and a whole-numbered
  /// point.
  static constexpr double min_depth = 1.0 / 4096;

  HitTester(const HitTest& test, const Probe& probe)
      : test_(test),
        past_right_(-probe.right_y, probe.right_x, test, test.is_ray ? -min_depth : min_depth),
        past_left_(probe.left_y, -probe.left_x, test, min_depth) {}

  [[nodiscard]] std::uint64_t labels_met(const PieceGroup& group, std::uint64_t known,
                                         bool holds_apex) const {
    if (group.end_block - group.first_block > 2) {
      const double right = past_right_.at_centre(group);
      const double left = past_left_.at_centre(group);
      const double right_spread = past_right_.spread(group);
      const double left_spread = past_left_.spread(group);
      if (known == group.all_labels || right < -right_spread || left < -left_spread) return 0;
      if (right > right_spread && left > left_spread) return group.all_labels;
    }
    return holds_apex ? test_pieces<true>(group) : test_pieces<false>(group);
  }

  template <bool HoldsApex>
  [[nodiscard]] std::uint64_t test_pieces(const PieceGroup& group) const {
    const Doubles zero(0.0);
    Doubles found = zero;
    const PieceBlock* block = test_.blocks + group.first_block;
    do {
      for (std::size_t i = 0; i < PieceBlock::size; i += Doubles::size) {
        const Doubles x0 = Doubles::load_aligned(block->x0 + i);
        const Doubles y0 = Doubles::load_aligned(block->y0 + i);
        const Doubles x1 = Doubles::load_aligned(block->x1 + i);
        const Doubles y1 = Doubles::load_aligned(block->y1 + i);
        const auto right0 = past_right_.holds(x0, y0);
        const auto right1 = past_right_.holds(x1, y1);
        const auto left0 = past_left_.holds(x0, y0);
        const auto left1 = past_left_.holds(x1, y1);
        auto is_met = (right0 | right1) & (left0 | left1);
        if constexpr (HoldsApex) {
          // Seen counterclockwise, the piece starts in the wedge or runs across its right ray.
          const Doubles turn =
              (x0 - test_.apex_x) * (y1 - test_.apex_y) - (y0 - test_.apex_y) * (x1 - test_.apex_x);
          is_met = ((turn > zero) & ((right0 & left0) | (~right0 & right1))) |
                   ((turn < zero) & ((right1 & left1) | (~right1 & right0)));
        }
        found |= xsimd::select(
            is_met, xsimd::bitwise_cast<Doubles>(Words::load_aligned(block->labels + i)), zero);
      }
    } while (++block != test_.blocks + group.end_block);
    alignas(32) std::uint64_t lanes[Doubles::size];
    xsimd::bitwise_cast<Words>(found).store_aligned(lanes);
    std::uint64_t labels = 0;
    for (const std::uint64_t lane : lanes) labels |= lane;
    return labels;
  }

  const HitTest& test_;
  HalfPlane past_right_;
  HalfPlane past_left_;
};

}  // namespace sectorkit::sight
