// A beam's rays stay within three half-planes, whose edges have the same slants for all beams of a
// direction. For each slant, a table has the labels that reach past each of some evenly spaced
// lines. A beam's swath is what three rows of those tables have in common.

#include "sight/heights/swaths.hpp"

#include <algorithm>

namespace sectorkit::sight {

namespace {

constexpr float no_reach = -1e30F;

}  // namespace

std::size_t Swaths::Side::step_of(float reach) const {
  return static_cast<int>(
      std::min<float>(std::max((reach - least) * steps_per_unit, 0.0F), steps - 1));
}

Swaths::Swaths(const PortalMesh& portal_mesh)
    : reaches_(portal_mesh.layout.label_count()),
      words_per_row_((reaches_.size() + 63) / 64),
      margin_(4 * portal_mesh.margin) {}

void Swaths::set(std::span<const DirectionSweep::Entry> entries, Interval<float> drifts) {
  drifts_ = drifts;
  std::ranges::fill(reaches_, Reach{no_reach, no_reach, no_reach});
  for (const auto& [a, b, label] : entries) {
    Reach& reach = reaches_[label];
    reach[0] = std::max(reach[0], std::max(a.y - drifts.least * a.t, b.y - drifts.least * b.t));
    reach[1] = std::max(reach[1], std::max(drifts.most * a.t - a.y, drifts.most * b.t - b.y));
    reach[2] = std::max(reach[2], std::max(a.t, b.t));
  }
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    Interval<float> all{-no_reach, no_reach};
    for (const Reach& reach : reaches_) {
      if (reach[i] != no_reach) all = {std::min(all.least, reach[i]), std::max(all.most, reach[i])};
    }
    Side& side = sides_[i];
    side.least = all.least;
    side.steps_per_unit = steps / std::max(all.most - all.least, 1.0F);
    side.labels.resize(steps * words_per_row_);
    std::ranges::fill(side.labels, 0);
    for (std::uint32_t label = 0; label < reaches_.size(); ++label) {
      if (reaches_[label][i] == no_reach) continue;
      side.labels[side.step_of(reaches_[label][i]) * words_per_row_ + label / 64] |=
          std::uint64_t{1} << label % 64;
    }
    for (std::size_t w = side.labels.size() - words_per_row_; w-- != 0;)
      side.labels[w] |= side.labels[w + words_per_row_];
  }
}

Swaths::Swath Swaths::of(std::span<const Beam> beams) const {
  Reach least{-no_reach, -no_reach, -no_reach};
  for (const Beam& beam : beams) {
    least[0] = std::min(least[0], beam.least_y - std::max(drifts_.least * beam.least_t,
                                                          drifts_.least * beam.most_t));
    least[1] = std::min(
        least[1], std::min(drifts_.most * beam.least_t, drifts_.most * beam.most_t) - beam.most_y);
    least[2] = std::min(least[2], beam.least_t);
  }
  Swath swath;
  for (std::size_t i = 0; i < sides_.size(); ++i)
    swath.sides_[i] = &sides_[i].labels[sides_[i].step_of(least[i] - margin_) * words_per_row_];
  return swath;
}

}  // namespace sectorkit::sight
