#include "viewer/session/moves_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "play/simulation/listing.hpp"
#include "play/simulation/wording.hpp"
#include "viewer/session/level_map.hpp"

namespace sectorkit::viewer {
namespace {

using namespace play;

void add_outcome(const Firing& firing, TriggerGroup& group) {
  std::set<std::uint32_t> models;
  for (const Motion& motion : firing.motions) {
    if (motion.role == Motion::Role::tagged || group.chains.empty()) group.chains.emplace_back();
    group.chains.back().push_back(motion.sector);
    models.insert(motion.model);
  }
  std::erase_if(group.chains, [](const Numbers& chain) { return chain.size() < 2; });
  for (const FlatChange& change : firing.flat_changes) models.insert(change.model);
  for (const Firing::LightChange& light : firing.relights) models.insert(light.model);
  group.models.assign(models.begin(), models.lower_bound(no_index));
}

/// Writes down the sectors that firings touch.
class Recorder {
 public:
  explicit Recorder(const Machinery& machinery)
      : simulation_(machinery), stored_(simulation_.sectors()), is_watched_(stored_.size()) {}

  void watch(std::uint32_t sector) {
    if (std::exchange(is_watched_[sector], 1) != 0) return;
    tracks_.push_back({sector});
    note(tracks_.back(), 0, stored_[sector]);
    if (simulation_.tic() > 0) note(tracks_.back(), simulation_.tic(), stored_[sector]);
  }

  Firing fire(const Trigger& trigger) {
    Firing firing = simulation_.fire(trigger);
    for (const Motion& motion : firing.motions) watch(motion.sector);
    for (const FlatChange& change : firing.flat_changes) watch(change.sector);
    for (const Firing::LightChange& light_change : firing.relights) watch(light_change.sector);
    return firing;
  }

  void run_until(std::int64_t tic) {
    while (simulation_.tic() < tic) {
      simulation_.run(1);
      for (Track& track : tracks_)
        note(track, simulation_.tic(), simulation_.sectors()[track.sector]);
    }
  }

  [[nodiscard]] std::int64_t settled_tic() const {
    Simulation ahead = simulation_;
    ahead.settle();
    return ahead.tic();
  }

  [[nodiscard]] std::vector<Track> tracks() && { return std::move(tracks_); }

 private:
  /// A moment that only carries on from the two before it takes the place of the last.
  static void note(Track& track, std::int64_t tic, const SectorState& state) {
    Moment next{tic, state.floor, state.ceiling, std::string(state.floor_flat), state.light};
    std::vector<Moment>& moments = track.moments;
    if (moments.size() >= 2) {
      const Moment& a = moments[moments.size() - 2];
      const Moment& b = moments.back();
      const auto is_even = [&](double Moment::*plane) {
        return (b.*plane - a.*plane) * static_cast<double>(tic - b.tic) ==
               (next.*plane - b.*plane) * static_cast<double>(b.tic - a.tic);
      };
      if (is_even(&Moment::floor) && is_even(&Moment::ceiling) && a.flat == b.flat &&
          a.light == b.light) {
        moments.pop_back();
      }
    }
    moments.push_back(std::move(next));
  }

  Simulation simulation_;
  std::vector<SectorState> stored_;
  std::vector<std::uint8_t> is_watched_;
  std::vector<Track> tracks_;
};

}  // namespace

MovesView::MovesView(const Machinery& machinery)
    : machinery_(machinery), details_(machinery), groups_(listed_triggers(machinery)) {}

std::vector<TriggerGroup> MovesView::groups() const {
  const doom::Level& level = machinery_.level();
  Simulation simulation(machinery_);
  std::vector<TriggerGroup> groups;
  for (const std::vector<const Trigger*>& members : groups_) {
    const Trigger& trigger = *members[0];
    const Firing firing = simulation.preview(trigger);
    TriggerGroup group{describe_sources(members), describe_special(trigger),
                       details_.describe(trigger, firing)};
    for (const Trigger* member : members) {
      if (member->source != Trigger::Source::line) continue;
      add_line(group.lines, level.segment_of(level.linedefs[member->index]));
    }
    const std::span<const std::uint32_t> sectors = machinery_.sectors_of(trigger);
    group.sectors.assign(sectors.begin(), sectors.end());
    add_outcome(firing, group);
    groups.push_back(std::move(group));
  }
  return groups;
}

Timeline MovesView::play(std::span<const Cue> cues) const {
  Recorder recorder(machinery_);
  Timeline timeline;
  // A timed door goes by itself, so firing it only means watching it, from the start.
  std::int64_t last_timer = 0;
  for (const Cue& cue : cues) {
    const Trigger& trigger = *groups_[cue.group][0];
    if (trigger.source != Trigger::Source::timer) continue;
    recorder.watch(trigger.index);
    last_timer = std::max<std::int64_t>(last_timer, trigger.delay + 1);
  }
  for (const Cue& cue : cues) {
    const Trigger& trigger = *groups_[cue.group][0];
    recorder.run_until(cue.tic);
    const Firing firing = trigger.source == Trigger::Source::timer
                              ? Simulation(machinery_).preview(trigger)
                              : recorder.fire(trigger);
    timeline.outcome = details_.describe(trigger, firing);
    if (timeline.outcome.empty()) timeline.outcome = {"No sector changes."};
    timeline.tics = std::max(timeline.tics, cue.tic + 1);
    if (trigger.action.cycle != Cycle::perpetual) continue;
    for (const Motion& motion : firing.motions) {
      timeline.tics =
          std::max(timeline.tics, cue.tic + 2 * std::int64_t{motion.period(trigger.action.wait)});
    }
  }
  recorder.run_until(last_timer);
  timeline.tics = std::min(std::max(timeline.tics, recorder.settled_tic()), last_tic);
  recorder.run_until(timeline.tics);
  timeline.tracks = std::move(recorder).tracks();
  return timeline;
}

}  // namespace sectorkit::viewer
