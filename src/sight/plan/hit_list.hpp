#pragma once

#include <bit>
#include <vector>

#include "sight/plan/sweep.hpp"
#include "sight/scene/scene.hpp"

namespace sectorkit::sight {

/// Gathers the labels on either side of the borders that wedges meet.
class HitList {
 public:
  explicit HitList(const Scene& scene)
      : scene_(scene),
        first_groups_(scene.border_index.first_groups.data()),
        hits_(scene.border_index.groups.size()),
        is_touched_(scene.mesh.triangle_count()),
        touched_(is_touched_.size() + 1) {}

  /// Sets the apex of the wedges that follow.
  void aim(Vec2 apex, bool is_ray) {
    flush();
    apex_ = apex;
    is_ray_ = is_ray;
  }

  void add(std::uint32_t triangle, const Wedge& wedge, bool holds_apex) {
    probes_[probe_count_] = {wedge.right.x, wedge.right.y, wedge.left.x,
                             wedge.left.y,  triangle,      holds_apex};
    probe_count_ +=
        static_cast<std::size_t>(first_groups_[triangle] != first_groups_[triangle + 1]);
    if (probe_count_ == probes_.size()) [[unlikely]]
      flush();
  }

  /// Calls `visit(label)` at least once for each label met since the last call.
  template <class Visit>
  void take(Visit visit) {
    flush();
    for (const std::uint32_t triangle :
         std::span(touched_).first(std::exchange(touched_count_, 0))) {
      is_touched_[triangle] = 0;
      const std::uint32_t end = first_groups_[triangle + 1];
      for (std::uint32_t group = first_groups_[triangle]; group != end; ++group) {
        const std::uint32_t* const labels = scene_.border_index.group_labels[group].data();
        for (std::uint64_t bits = std::exchange(hits_[group], 0); bits != 0; bits &= bits - 1) {
          visit(labels[std::countr_zero(bits)]);
        }
      }
    }
  }

 private:
  void flush();

  const Scene& scene_;
  const std::uint32_t* first_groups_;
  Vec2 apex_;
  bool is_ray_ = false;
  std::array<Probe, 256> probes_{};
  std::size_t probe_count_ = 0;
  std::vector<std::uint64_t> hits_;        ///< Per group.
  std::vector<std::uint16_t> is_touched_;  ///< Per triangle.
  std::vector<std::uint32_t> touched_;
  std::size_t touched_count_ = 0;
};

}  // namespace sectorkit::sight
