#include "sight/plan/hit_list.hpp"

namespace sectorkit::sight {

void HitList::flush() {
  const std::span<const Probe> probes = std::span(probes_).first(std::exchange(probe_count_, 0));
  if (probes.empty()) return;
  scene_.kernels.hit_test({scene_.border_index.blocks.data(), scene_.border_index.groups.data(),
                           first_groups_, probes.data(), probes.size(), apex_.x, apex_.y, is_ray_,
                           hits_.data()});
  std::size_t count = touched_count_;
  for (const Probe& probe : probes) {
    touched_[count] = probe.triangle;
    count += 1 - std::exchange(is_touched_[probe.triangle], 1);
  }
  touched_count_ = count;
}

}  // namespace sectorkit::sight
