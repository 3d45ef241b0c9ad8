#pragma once

#include <xsimd/xsimd.hpp>

#include "sight/hit_test.hpp"

namespace sectorkit::sight {

/// Every `Arch` does the same operations on each piece, and so gives the same bits.
template <class Arch>
[[gnu::flatten]] void run_hit_test(const HitTest& test) {
  using Doubles = xsimd::batch<double, Arch>;
  // A piece must reach this far into a wedge, in 1/65536 of a map unit. That is more than the
  // rounding of clipped pieces, and far less than any gap between points of the grid and a ray.
  constexpr double depth = 1.0 / 4096;
  const auto margin = [](double x, double y) {
    return depth * (__builtin_fabs(x) + __builtin_fabs(y));
  };

  for (const Probe* probe = test.probes; probe != test.probes + test.probe_count; ++probe) {
    const PieceGroup& group = test.groups[probe->group];
    std::uint64_t& hits = test.hits[probe->group];
    if (hits == group.all_labels) continue;
    const Doubles rx(probe->right_x);
    const Doubles ry(probe->right_y);
    const Doubles lx(probe->left_x);
    const Doubles ly(probe->left_y);
    const double right_margin = margin(probe->right_x, probe->right_y);
    const Doubles right_limit(probe->right_x * test.apex_y - probe->right_y * test.apex_x +
                              (test.is_ray ? -right_margin : right_margin));
    const Doubles left_limit(probe->left_y * test.apex_x - probe->left_x * test.apex_y +
                             margin(probe->left_x, probe->left_y));

    Doubles found(0.0);
    for (std::uint32_t index = group.first_block; index != group.end_block; ++index) {
      const PieceBlock& block = test.blocks[index];
      for (std::size_t i = 0; i < PieceBlock::size; i += Doubles::size) {
        const Doubles x0 = Doubles::load_aligned(block.x0 + i);
        const Doubles y0 = Doubles::load_aligned(block.y0 + i);
        const Doubles x1 = Doubles::load_aligned(block.x1 + i);
        const Doubles y1 = Doubles::load_aligned(block.y1 + i);
        const auto passes_right0 = rx * y0 - ry * x0 > right_limit;
        const auto passes_right1 = rx * y1 - ry * x1 > right_limit;
        const auto passes_left0 = ly * x0 - lx * y0 > left_limit;
        const auto passes_left1 = ly * x1 - lx * y1 > left_limit;
        auto is_hit = (passes_right0 | passes_right1) & (passes_left0 | passes_left1);
        if (probe->holds_apex != 0) {
          const Doubles turn =
              (x0 - test.apex_x) * (y1 - test.apex_y) - (y0 - test.apex_y) * (x1 - test.apex_x);
          // Seen counterclockwise, the piece starts in the wedge or runs across its right ray.
          is_hit = ((turn > Doubles(0.0)) &
                    ((passes_right0 & passes_left0) | (~passes_right0 & passes_right1))) |
                   ((turn < Doubles(0.0)) &
                    ((passes_right1 & passes_left1) | (~passes_right1 & passes_right0)));
        }
        const Doubles labels = xsimd::bitwise_cast<Doubles>(
            xsimd::batch<std::uint64_t, Arch>::load_aligned(block.labels + i));
        found |= xsimd::select(is_hit, labels, Doubles(0.0));
      }
    }
    alignas(32) std::uint64_t lanes[Doubles::size];
    xsimd::bitwise_cast<xsimd::batch<std::uint64_t, Arch>>(found).store_aligned(lanes);
    for (const std::uint64_t lane : lanes) hits |= lane;
  }
}

}  // namespace sectorkit::sight
