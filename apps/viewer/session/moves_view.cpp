#include "viewer/session/moves_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "play/simulation/listing.hpp"
#include "viewer/session/level_map.hpp"
#include "viewer/session/recorder.hpp"

namespace sectorkit::viewer {
namespace {

/// Whether an action goes on from the sectors that it starts on to others.
bool spreads(const play::Trigger& trigger) {
  return trigger.action.kind == play::Kind::stairs || trigger.action.kind == play::Kind::donut;
}

/// Numbers sets of sectors, each once.
class SectorSets {
 public:
  std::uint32_t add(Numbers sectors) {
    return numbers_.try_emplace(std::move(sectors), size32(numbers_)).first->second;
  }
  /// For a list that the machinery keeps, which is not even read a second time.
  std::uint32_t add_kept(std::span<const std::uint32_t> sectors) {
    const auto [entry, is_new] = kept_.try_emplace({sectors.data(), sectors.size()});
    if (is_new) entry->second = add({sectors.begin(), sectors.end()});
    return entry->second;
  }

  [[nodiscard]] std::vector<Numbers> all() const {
    std::vector<Numbers> sets(numbers_.size());
    for (const auto& [sectors, number] : numbers_) sets[number] = sectors;
    return sets;
  }

 private:
  std::map<Numbers, std::uint32_t> numbers_;
  std::map<std::pair<const std::uint32_t*, std::size_t>, std::uint32_t> kept_;
};

}  // namespace

MovesView::MovesView(const play::Machinery& machinery)
    : machinery_(machinery), details_(machinery), groups_(listed_triggers(machinery)) {}

TriggerList MovesView::list() const {
  const doom::Level& level = machinery_.level();
  play::Simulation simulation(machinery_);
  SectorSets sets;
  TriggerList list;
  // Staircases may share their steps, and so have far more than there are sectors.
  std::int64_t steps_left = 200'000;
  for (const std::vector<const play::Trigger*>& members : groups_) {
    const play::Trigger& trigger = *members[0];
    TriggerGroup group{describe_sources(members), describe_special(trigger)};
    for (const play::Trigger* member : members) {
      if (member->source != play::Trigger::Source::line) continue;
      group.linedefs.push_back(member->index);
      add_line(group.lines, level.segment_of(level.linedefs[member->index]));
    }
    Numbers steps;
    if (spreads(trigger) && steps_left > 0) {
      const play::Firing firing = simulation.preview(trigger);
      steps_left -= std::ssize(firing.motions);
      for (const play::Motion& motion : firing.motions) {
        if (motion.role != play::Motion::Role::tagged) steps.push_back(motion.sector);
      }
    }
    group.sectors = sets.add_kept(machinery_.sectors_of(trigger));
    group.steps = sets.add(std::move(steps));
    list.groups.push_back(std::move(group));
  }
  list.sets = sets.all();
  return list;
}

TriggerOutcome MovesView::outcome(std::uint32_t group) const {
  const play::Trigger& trigger = *groups_[group][0];
  const play::Firing firing = play::Simulation(machinery_).preview(trigger);
  TriggerOutcome outcome{details_.describe(trigger, firing)};
  std::set<std::uint32_t> models;
  for (const play::Motion& motion : firing.motions) {
    if (motion.role == play::Motion::Role::tagged || outcome.chains.empty())
      outcome.chains.emplace_back();
    outcome.chains.back().push_back(motion.sector);
    models.insert(motion.model);
  }
  std::erase_if(outcome.chains, [](const Numbers& chain) { return chain.size() < 2; });
  for (const play::FlatChange& change : firing.flat_changes) models.insert(change.model);
  for (const play::Firing::LightChange& light : firing.relights) models.insert(light.model);
  outcome.models.assign(models.begin(), models.lower_bound(no_index));
  return outcome;
}

Timeline MovesView::play(std::span<const Cue> cues) const {
  Recorder recorder(machinery_);
  Timeline timeline;
  std::int64_t end = 0;
  // A timed door goes by itself, so firing it only means watching it, from the start.
  for (const Cue& cue : cues) {
    const play::Trigger& trigger = *groups_[cue.group][0];
    if (trigger.source != play::Trigger::Source::timer) continue;
    recorder.watch(trigger.index);
    end = std::max<std::int64_t>(end, trigger.delay + 1);
  }
  for (const Cue& cue : cues) {
    const play::Trigger& trigger = *groups_[cue.group][0];
    recorder.run_until(cue.tic);
    const play::Firing firing = trigger.source == play::Trigger::Source::timer
                                    ? play::Simulation(machinery_).preview(trigger)
                                    : recorder.fire(trigger);
    if (&cue == &cues.back()) timeline.outcome = details_.describe(trigger, firing);
    end = std::max(end, cue.tic + 1);
    if (trigger.action.cycle != play::Cycle::perpetual) continue;
    for (const play::Motion& motion : firing.motions)
      end = std::max(end, cue.tic + 2 * std::int64_t{motion.period(trigger.action.wait)});
  }
  if (timeline.outcome.empty()) timeline.outcome = {"No sector changes."};
  recorder.run_until(std::min(end, last_tic));
  recorder.settle(last_tic);
  timeline.tics = recorder.tic();
  if (!recorder.is_settled() || recorder.tic() < end)
    timeline.outcome.push_back(fmt::format("Only the first {} tics are shown.", timeline.tics));
  timeline.tracks = recorder.tracks();
  return timeline;
}

Numbers MovesView::affordable() const {
  const auto size_of = [&](std::uint32_t group) {
    const play::Trigger& trigger = *groups_[group][0];
    return std::pair(spreads(trigger), machinery_.sectors_of(trigger).size());
  };
  Numbers groups(groups_.size());
  std::iota(groups.begin(), groups.end(), 0);
  std::ranges::stable_sort(groups, {}, size_of);
  // In tics of one sector. Wording and storing what a sector does costs as much as a long move.
  constexpr std::int64_t per_sector = 2000;
  std::int64_t left = 100'000'000;
  play::Simulation simulation(machinery_);
  std::size_t count = 0;
  for (; count < groups.size() && left > 0; ++count) {
    const play::Trigger& trigger = *groups_[groups[count]][0];
    const play::Firing firing = simulation.preview(trigger);
    std::int64_t longest = 0;
    for (const play::Motion& motion : firing.motions)
      longest = std::max<std::int64_t>(longest, motion.tics());
    left -= std::ssize(simulation.sectors()) + std::ssize(firing.motions) * (per_sector + longest) +
            std::ssize(machinery_.sectors_of(trigger)) * per_sector;
  }
  groups.resize(count);
  return groups;
}

}  // namespace sectorkit::viewer
