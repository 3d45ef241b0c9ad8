// The pass with heights, which can only remove pairs. The directions are split into narrow ranges.
// In each, beams leave the borders and cross the portal mesh from front to back, while sills and
// lintels narrow the heights and slopes that their rays can have. A pair stays visible if any beam
// joins it. Most pairs are soon joined, and a beam that is aimed at no other pair is skipped.

#include "sight/heights/heights.hpp"

#include <algorithm>
#include <atomic>
#include <memory>

#include "base/parallel.hpp"
#include "sight/heights/direction_sweep.hpp"
#include "sight/heights/doubtful_pairs.hpp"
#include "sight/heights/swaths.hpp"

namespace sectorkit::sight {
namespace {

/// Follows the beams of one direction after another, and notes the labels that they may enter.
class BeamCaster {
 public:
  BeamCaster(const PortalMesh& portal_mesh, const Kernels& kernels, DoubtfulPairs& doubtful)
      : portal_mesh_(portal_mesh),
        kernels_(kernels),
        doubtful_(doubtful),
        sweep_(portal_mesh),
        swaths_(portal_mesh),
        slots_(portal_mesh.triangle_count()),
        pasts_(slots_.size()),
        passed_(slots_.size()),
        queue_(slots_.size() + 1),
        spares_(2 * slots_.size() + 2),
        states_(std::make_unique_for_overwrite<Line[]>(
            spares_.size() * BeamFlow::state_size * kernels.beam_lanes / Line::size + 1)),
        reached_(portal_mesh.layout.label_count() + 1),
        labels_(reached_.size() + 1) {}

  void cast(std::uint32_t sweep, std::span<const std::uint32_t> sources) {
    if (sources.empty()) return;
    sweep_.set(sweep, sources);
    for (std::uint32_t range = 0; range < DirectionSweep::ranges; ++range) {
      drifts_ = sweep_.drifts(range);
      swaths_.set(sweep_.entries(), drifts_);
      choose_beams();
      const Lists<std::uint32_t> bundles = bundle_beams();
      for (const std::uint32_t index : bundles.values()) {
        const Aimed& aimed = chosen_[index];
        if (!has_target(aimed)) continue;
        beams_[beam_count_] = *aimed.beam;
        beam_swaths_[beam_count_] = aimed.swath;
        if (++beam_count_ == kernels_.beam_lanes) flow();
      }
      if (beam_count_ != 0) flow();
    }
  }

 private:
  struct alignas(64) Line {
    static constexpr std::size_t size = 16;
    float values[size];
  };

  struct Aimed {
    const Beam* beam;
    Swaths::Swath swath;
    std::uint32_t first_word, end_word;  ///< In `words_`, those that may hold its targets.
  };

  /// Lists the beams that have a doubtful pair in their swath.
  void choose_beams() {
    chosen_.clear();
    words_.clear();
    for (std::span<const Beam> rest = sweep_.beams(); !rest.empty();) {
      const std::uint32_t label = rest[0].label;
      const auto end =
          std::ranges::find_if(rest, [&](const Beam& beam) { return beam.label != label; });
      const std::span<const Beam> own(rest.begin(), end);
      rest = rest.subspan(own.size());
      const Swaths::Swath whole = swaths_.of(own);
      const std::uint32_t first_word = size32(words_);
      const auto words = static_cast<std::uint32_t>(doubtful_.words_per_row());
      for (std::uint32_t w = 0; w < words; ++w) {
        if ((doubtful_.targets(label, w) & whole.word(w)) != 0) words_.push_back(w);
      }
      if (words_.size() == first_word) continue;
      for (const Beam& beam : own) {
        const Aimed aimed{&beam, swaths_.of({&beam, 1}), first_word, size32(words_)};
        if (has_target(aimed)) chosen_.push_back(aimed);
      }
    }
  }

  [[nodiscard]] bool has_target(const Aimed& aimed) const {
    for (std::uint32_t i = aimed.first_word; i != aimed.end_word; ++i) {
      if ((doubtful_.targets(aimed.beam->label, words_[i]) & aimed.swath.word(words_[i])) != 0)
        return true;
    }
    return false;
  }

  /// Sorts the chosen beams into strips along the rays, and each strip from front to back, so that
  /// neighbours in the list mostly run through the same triangles.
  [[nodiscard]] Lists<std::uint32_t> bundle_beams() const {
    constexpr float bundle_width = 96;
    const float drift = (drifts_.least + drifts_.most) / 2;
    std::vector<std::array<int, 2>> cells(chosen_.size());
    std::array least{0, 0};
    std::array most{0, 0};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Beam& beam = *chosen_[i].beam;
      const float y = (beam.least_y + beam.most_y) / 2 - drift * beam.least_t;
      cells[i] = {static_cast<int>(beam.least_t / bundle_width),
                  static_cast<int>(y / bundle_width)};
      least = {std::min(least[0], cells[i][0]), std::min(least[1], cells[i][1])};
      most = {std::max(most[0], cells[i][0]), std::max(most[1], cells[i][1])};
    }
    const auto by_t = Lists<std::uint32_t>::gather(most[0] - least[0] + 1, [&](const auto& file) {
      for (std::uint32_t i = 0; i < cells.size(); ++i) file(cells[i][0] - least[0], i);
    });
    return Lists<std::uint32_t>::gather(most[1] - least[1] + 1, [&](const auto& file) {
      for (const std::uint32_t i : by_t.values()) file(cells[i][1] - least[1], i);
    });
  }

  void flow() {
    const std::size_t count = kernels_.flow_beams(
        {sweep_.exits(), sweep_.first_exits(), sweep_.seeds(), beams_.data(),
         std::exchange(beam_count_, 0), drifts_.least, drifts_.most, portal_mesh_.margin,
         states_[0].values, spares_.data(), queue_.data(), slots_.data(), pasts_.data(),
         passed_.data(), reached_.data(), labels_.data()});
    for (const std::uint32_t label : std::span(labels_).first(count)) {
      std::uint32_t lanes = std::exchange(reached_[label], 0);
      if (label == portal_mesh_.layout.label_count()) continue;
      const std::uint64_t bit = std::uint64_t{1} << label % 64;
      for (; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        // A beam counts only within its swath, or else it would matter which beams were skipped.
        if ((doubtful_.targets(beams_[lane].label, label / 64) & bit) != 0 &&
            (beam_swaths_[lane].word(label / 64) & bit) != 0)
          doubtful_.join(beams_[lane].label, label);
      }
    }
  }

  const PortalMesh& portal_mesh_;
  const Kernels& kernels_;
  DoubtfulPairs& doubtful_;
  DirectionSweep sweep_;
  Swaths swaths_;
  Interval<float> drifts_{0, 0};
  std::vector<Aimed> chosen_;
  std::vector<std::uint32_t> words_;
  std::array<Beam, BeamFlow::most_lanes> beams_{};
  std::array<Swaths::Swath, BeamFlow::most_lanes> beam_swaths_;
  std::size_t beam_count_ = 0;
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> pasts_;
  std::vector<std::uint32_t> passed_;
  std::vector<std::uint64_t> queue_;
  std::vector<std::uint32_t> spares_;
  std::unique_ptr<Line[]> states_;
  std::vector<std::uint32_t> reached_;
  std::vector<std::uint32_t> labels_;
};

}  // namespace

void hide_by_heights(const Scene& scene, const HeightLimits& limits, BitMatrix& visible,
                     const Progress& progress, std::span<const std::uint32_t> focus,
                     const BitMatrix* pairs) {
  const PortalMesh portal_mesh(scene.layout, limits);
  DoubtfulPairs doubtful(scene.layout, limits.overhangs, visible, focus, pairs);
  std::vector<std::uint32_t> sources;
  std::vector<std::uint32_t> all_round;
  for (std::uint32_t label = 0; label < scene.layout.label_count(); ++label) {
    if (!doubtful.has_targets(label)) continue;
    sources.push_back(label);
    if (doubtful.looks_all_round(label)) all_round.push_back(label);
  }

  // Directions far apart settle the most pairs early.
  constexpr std::uint32_t stride = DirectionSweep::count * 3 / 8 | 1;
  parallel_work(DirectionSweep::count, [&](WorkQueue& queue) {
    BeamCaster caster(portal_mesh, scene.kernels, doubtful);
    while (const std::optional<std::size_t> turn = queue.next()) {
      const auto sweep = static_cast<std::uint32_t>(*turn * stride % DirectionSweep::count);
      caster.cast(sweep, sweep < DirectionSweep::count / 2 ? sources : all_round);
      progress.advance(1.0 / DirectionSweep::count);
    }
  });
  std::move(doubtful).hide_in(visible);
}

}  // namespace sectorkit::sight
