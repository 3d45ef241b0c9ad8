#pragma once

#include <bit>
#include <vector>

#include "sight/scene.hpp"
#include "sight/sweep.hpp"

namespace sectorkit::sight {

/// Gathers the labels on either side of the borders that wedges meet.
class HitList {
 public:
  explicit HitList(const Scene& scene)
      : scene_(scene), hits_(scene.filing.groups.size()), is_touched_(hits_.size()) {}

  /// Sets the apex of the wedges that follow.
  void aim(Vec apex, bool is_ray) {
    flush();
    apex_ = apex;
    is_ray_ = is_ray;
  }

  void add(std::uint32_t triangle, const Wedge& wedge, bool holds_apex) {
    const Filing& filing = scene_.filing;
    const std::uint32_t end = filing.first_groups[triangle + 1];
    for (std::uint32_t group = filing.first_groups[triangle]; group != end; ++group) {
      probes_[probe_count_++] = {wedge.right.x, wedge.right.y, wedge.left.x,
                                 wedge.left.y,  group,         holds_apex};
      if (probe_count_ == probes_.size()) flush();
    }
  }

  /// Calls `visit(label)` at least once for each label met since the last call.
  template <class Visit>
  void take(Visit&& visit) {
    flush();
    for (std::size_t i = 0; i < touched_count_; ++i) {
      const std::uint32_t group = touched_[i];
      const std::uint32_t* const labels = scene_.filing.group_labels[group].data();
      for (std::uint64_t bits = std::exchange(hits_[group], 0); bits != 0; bits &= bits - 1) {
        visit(labels[std::countr_zero(bits)]);
      }
      is_touched_[group] = 0;
    }
    touched_count_ = 0;
  }

 private:
  void flush() {
    if (probe_count_ == 0) return;
    scene_.kernels.hit_test({scene_.filing.blocks.data(), scene_.filing.groups.data(),
                             probes_.data(), probe_count_, apex_.x, apex_.y, is_ray_,
                             hits_.data()});
    std::size_t count = touched_count_;
    for (const Probe& probe : std::span(probes_).first(probe_count_)) {
      touched_[count] = probe.group;
      count += 1 - std::exchange(is_touched_[probe.group], 1);
    }
    touched_count_ = count;
    probe_count_ = 0;
  }

  const Scene& scene_;
  Vec apex_;
  bool is_ray_ = false;
  std::array<Probe, 256> probes_;
  std::size_t probe_count_ = 0;
  std::vector<std::uint64_t> hits_;
  std::vector<std::uint16_t> is_touched_;
  std::vector<std::uint32_t> touched_ = std::vector<std::uint32_t>(hits_.size() + 1);
  std::size_t touched_count_ = 0;
};

}  // namespace sectorkit::sight
