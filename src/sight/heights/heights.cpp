// The pass with heights, which can only remove pairs. The directions are split into narrow ranges.
// In each, beams leave the borders and cross the portal mesh from front to back, while sills and
// lintels narrow the heights and slopes that their rays can have. A pair stays visible if any beam
// joins it.

#include "sight/heights/heights.hpp"

#include <algorithm>
#include <atomic>
#include <memory>

#include "base/parallel.hpp"
#include "sight/heights/direction_sweep.hpp"

namespace sectorkit::sight {
namespace {

/// Follows the beams of one direction after another, and notes the pairs that they may join.
class BeamCaster {
 public:
  BeamCaster(const PortalMesh& portal_mesh, const Kernels& kernels, BitMatrix& joined)
      : portal_mesh_(portal_mesh),
        kernels_(kernels),
        joined_(joined),
        sweep_(portal_mesh),
        states_(std::make_unique_for_overwrite<State[]>(portal_mesh.links.size() + 1)),
        slots_(portal_mesh.links.size()),
        queue_(slots_.size()),
        passed_(slots_.size()),
        reached_(portal_mesh.layout.label_count() + 1),
        labels_(reached_.size() + 1) {}

  void cast(std::uint32_t direction, std::span<const std::uint8_t> is_source) {
    sweep_.set_direction(direction);
    const Lists<Beam> bundles = sweep_.cut_beams(is_source);
    for (std::span<const Beam> rest = bundles.values(); !rest.empty();) {
      const std::span<const Beam> beams = rest.first(std::min(rest.size(), kernels_.beam_lanes));
      rest = rest.subspan(beams.size());
      const std::size_t count =
          kernels_.flow_beams({sweep_.exits(), sweep_.first_exits(), beams.data(), beams.size(),
                               portal_mesh_.margin, states_[0].values, slots_.data(), queue_.data(),
                               passed_.data(), reached_.data(), labels_.data()});
      for (const std::uint32_t label : std::span(labels_).first(count)) {
        for (unsigned bits = std::exchange(reached_[label], 0); bits != 0; bits &= bits - 1) {
          join(beams[std::countr_zero(bits)].label, label);
        }
      }
    }
  }

  void join(std::uint32_t from, std::uint32_t to) {
    const Layout& layout = portal_mesh_.layout;
    if (to == layout.label_count()) return;
    for (const std::uint32_t a : layout.areas[from]) {
      for (const std::uint32_t b : layout.areas[to]) {
        const std::atomic_ref word(joined_.row(a)[b / 64]);
        const std::uint64_t bit = std::uint64_t{1} << (b % 64);
        if ((word.load(std::memory_order_relaxed) & bit) == 0)
          word.fetch_or(bit, std::memory_order_relaxed);
      }
    }
  }

 private:
  struct alignas(64) State {
    float values[8 * BeamFlow::state_size];
  };

  const PortalMesh& portal_mesh_;
  const Kernels& kernels_;
  BitMatrix& joined_;
  DirectionSweep sweep_;
  std::unique_ptr<State[]> states_;
  std::vector<std::uint32_t> slots_;
  std::vector<std::uint32_t> queue_;
  std::vector<std::uint32_t> passed_;
  std::vector<std::uint8_t> reached_;
  std::vector<std::uint32_t> labels_;
};

}  // namespace

void hide_by_heights(const Scene& scene, const HeightLimits& limits, BitMatrix& visible,
                     const Progress& progress, std::span<const std::uint32_t> focus) {
  const Layout& layout = scene.layout;
  const PortalMesh portal_mesh(layout, limits);

  BitMatrix joined(layout.area_count);
  std::vector<bool> in_focus(layout.area_count, focus.empty());
  for (const std::uint32_t area : focus) in_focus[area] = true;
  if (!focus.empty()) {
    joined.invert();
    for (const std::uint32_t area : focus) std::ranges::fill(joined.row(area), 0);
  }

  // A line needs following from one end only, the one with the greater overhang.
  std::vector<std::uint8_t> sources(layout.label_count());
  std::vector<std::uint8_t> overhanging(layout.label_count());
  const float least = *std::ranges::min_element(limits.overhangs);
  for (std::uint32_t label = 0; label < sources.size(); ++label) {
    sources[label] = static_cast<std::uint8_t>(std::ranges::any_of(
        layout.areas[label], [&](std::uint32_t area) { return in_focus[area]; }));
    overhanging[label] = limits.overhangs[label] > least ? sources[label] : 0;
  }
  const bool is_even = std::ranges::count(overhanging, 1) == 0;
  const std::uint32_t directions = is_even ? DirectionSweep::count / 2 : DirectionSweep::count;

  parallel_work(directions, [&](WorkQueue& queue) {
    BeamCaster caster(portal_mesh, scene.kernels, joined);
    while (const std::optional<std::size_t> direction = queue.next()) {
      for (std::uint32_t label = 0; *direction == 0 && label < sources.size(); ++label)
        caster.join(label, label);
      caster.cast(static_cast<std::uint32_t>(*direction),
                  *direction < DirectionSweep::count / 2 ? sources : overhanging);
      progress.advance(1.0 / directions);
    }
  });
  joined.symmetrize();
  visible &= joined;
}

}  // namespace sectorkit::sight
