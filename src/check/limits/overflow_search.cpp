// A search for the worst views. Counts change slowly with place and angle, and are far below the
// limits in most of a level. So we look four ways from a thin sample of the places, in a state with
// all doors open, and climb from each view that comes near a limit: by turning, by stepping and by
// changing to another of a few states, for as long as the count grows. Counts are also rough, so
// around the summits that just fall short we go on to try every neighbour of the best views. For a
// view that overflows, we then take back each action that it does not need.

#include "check/limits/overflow_search.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <set>
#include <unordered_map>

#include "check/limits/line_grid.hpp"
#include "play/simulation/simulation.hpp"

namespace sectorkit::check {
namespace {

using Fired = std::vector<const play::Trigger*>;

/// As stored; with the doors open; with all that opens; and with lifts down and floors raised too.
std::vector<Fired> telling_states(const play::Machinery& machinery) {
  std::vector<Fired> states(4);
  play::Simulation start(machinery);
  for (const Fired& group : machinery.distinct_triggers()) {
    const play::Trigger& trigger = *group[0];
    const play::Action& action = trigger.action;
    if (trigger.is_dormant || !action.moves() || (action.tag == 0 && !action.manual) ||
        trigger.source == play::Trigger::Source::timer || action.needs != play::Engine::vanilla)
      continue;
    bool moves = false;
    bool raises_floor = false;
    bool lowers_ceiling = false;
    bool opens_door = false;
    for (const play::Motion& motion : start.preview(trigger).motions) {
      const doom::Sector& sector = machinery.level().sectors[motion.sector];
      moves |= motion.to != motion.from;
      raises_floor |= motion.plane == play::Plane::floor && motion.to > motion.from;
      lowers_ceiling |= motion.plane == play::Plane::ceiling && motion.to < motion.from;
      opens_door |= action.kind == play::Kind::door || sector.ceiling <= sector.floor;
    }
    if (!moves || lowers_ceiling) continue;
    const bool is_lift = action.kind == play::Kind::lift && action.cycle != play::Cycle::one_way;
    if (opens_door && !raises_floor) states[1].push_back(&trigger);
    if ((opens_door || !is_lift) && !raises_floor) states[2].push_back(&trigger);
    states[3].push_back(&trigger);
  }
  for (Fired& fired : states) {
    std::stable_partition(fired.begin(), fired.end(), [](const play::Trigger* each) {
      return each->action.cycle == play::Cycle::one_way;
    });
  }
  states.erase(std::unique(states.begin(), states.end()), states.end());
  return states;
}

class OverflowSearch {
 public:
  OverflowSearch(const play::Machinery& machinery, const doom::Nodes& tree,
                 std::span<const Standpoint> places)
      : machinery_(machinery),
        places_(places),
        counter_(machinery.level(), tree),
        lines_(machinery.level()),
        fired_(telling_states(machinery)) {
    for (const Fired& fired : fired_) states_.emplace_back(sectors_after(machinery, fired));
    by_cell_.reserve(places.size());
    for (std::uint32_t i = 0; i < places.size(); ++i) by_cell_.emplace(key_of(cell_of(i)), i);
  }

  Overflows run() {
    std::vector<Probe> seeds = sample();
    const std::size_t overflowing = std::ranges::count_if(
        seeds, [&](Probe seed) { return count(seed).visplanes > max_visplanes; });
    result_.is_everywhere = overflowing > 100 && overflowing * 20 > seeds.size();
    for (const RendererLimit limit : {RendererLimit::visplanes, RendererLimit::drawsegs}) {
      limit_ = limit;
      most_ = limit == RendererLimit::visplanes ? max_visplanes : max_drawsegs;
      summits_.clear();
      std::ranges::stable_sort(seeds, std::greater(), [&](Probe seed) { return score(seed); });
      if (result_.is_everywhere) {
        report(seeds[0]);
        break;
      }
      comb(climb_from(seeds));
    }
    std::ranges::stable_sort(
        result_.found, {}, [](const Overflow& each) { return std::pair(each.limit, -each.count); });
    return std::move(result_);
  }

 private:
  static constexpr int turns = 128;
  /// About three seconds' worth. A level that the original engine can run takes a tenth or less.
  static constexpr std::int64_t max_work = 150'000'000;
  static constexpr std::size_t max_findings = 32;

  struct Probe {
    std::uint32_t place = 0;
    int turn = 0;
    int state = 0;

    auto operator<=>(const Probe&) const = default;
  };
  using GridCell = std::array<int, 2>;

  [[nodiscard]] GridCell cell_of(std::uint32_t place) const {
    return {static_cast<int>(std::floor(places_[place].at.x / standpoint_spacing)),
            static_cast<int>(std::floor(places_[place].at.y / standpoint_spacing))};
  }
  [[nodiscard]] static std::int64_t key_of(GridCell cell) {
    return cell[0] * (std::int64_t{1} << 32) + cell[1];
  }
  [[nodiscard]] static std::uint64_t key_of(Probe probe) {
    return std::uint64_t{probe.place} << 16 |
           static_cast<std::uint64_t>(probe.turn << 4 | probe.state);
  }

  /// None if the player does not fit there in that state, or never gets that high.
  std::optional<View> view_of(Probe probe, const RenderedSectors& state) {
    const Standpoint& place = places_[probe.place];
    const auto [entry, is_new] = touched_.try_emplace(probe.place, 1, place.sector);
    if (is_new) {
      const doom::Level& level = machinery_.level();
      const geometry::Box2 box =
          geometry::Box2::around({place.at.x, place.at.y}, player_size.radius);
      for (const std::uint32_t line : lines_.touching(box)) {
        for (const std::uint32_t side : {level.linedefs[line].front, level.linedefs[line].back}) {
          if (side != no_index) entry->second.push_back(level.sector_of(side));
        }
      }
    }
    std::int64_t feet = INT32_MIN;
    std::int64_t head = INT32_MAX;
    for (const std::uint32_t sector : entry->second) {
      feet = std::max<std::int64_t>(feet, state.sectors[sector].floor);
      head = std::min<std::int64_t>(head, state.sectors[sector].ceiling);
    }
    if (head - feet < player_size.height * geometry::unit || feet > place.highest * geometry::unit)
      return std::nullopt;
    return View{geometry::from_units(place.at.x, place.at.y),
                static_cast<std::int32_t>(feet + eye_height * geometry::unit),
                static_cast<std::uint32_t>(probe.turn) * (0x8000'0000U / (turns / 2))};
  }

  ViewCounts count(Probe probe, const RenderedSectors& state) {
    const std::optional<View> view = view_of(probe, state);
    if (!view || counter_.work() > max_work) return {};
    ++result_.views;
    return counter_.count(state, *view);
  }
  ViewCounts count(Probe probe) {
    const auto [entry, is_new] = counts_.try_emplace(key_of(probe));
    if (is_new) entry->second = count(probe, states_[probe.state]);
    return entry->second;
  }
  [[nodiscard]] int of_limit(ViewCounts counts) const {
    return limit_ == RendererLimit::visplanes ? counts.visplanes : counts.drawsegs;
  }
  int score(Probe probe) { return of_limit(count(probe)); }

  /// One place from each square of 96 units, and one more for each other height of floor in it
  /// and for its doorways, since those have another view than the room.
  std::vector<Probe> sample() {
    constexpr int side = 6;
    constexpr int shift = side << 20;
    std::map<std::array<int, 3>, std::pair<int, std::uint32_t>> picks;
    for (std::uint32_t i = 0; i < places_.size(); ++i) {
      const int x = cell_of(i)[0] + shift;
      const int y = cell_of(i)[1] + shift;
      const std::pair pick(std::abs(x % side - side / 2) + std::abs(y % side - side / 2), i);
      const doom::Sector& sector = machinery_.level().sectors[places_[i].sector];
      const int kind = sector.ceiling <= sector.floor ? INT32_MIN : places_[i].highest >> 6;
      auto& best = picks.try_emplace({x / side, y / side, kind}, pick).first->second;
      best = std::min(best, pick);
    }
    const int state_count = static_cast<int>(states_.size());
    std::vector<Probe> seeds;
    for (const auto& [square, pick] : picks) {
      // Neighbouring squares take different angles and states.
      Probe probe{pick.second, (square[0] + square[1]) % 2 * turns / 8,
                  std::max(0, state_count - 1 - square[0] % 2)};
      for (int i = 1; i < state_count && !view_of(probe, states_[probe.state]); ++i)
        probe.state = (probe.state + 1) % state_count;
      for (; probe.turn < turns; probe.turn += turns / 4) seeds.push_back(probe);
    }
    return seeds;
  }

  template <class Visit>
  void for_neighbours(Probe probe, int stride, const Visit& visit) {
    for (const int way : {-1, 1})
      visit(Probe{probe.place, (probe.turn + turns + way * 2 * stride - way) % turns, probe.state});
    const auto [x, y] = cell_of(probe.place);
    for (const GridCell cell : {GridCell{x + stride, y}, GridCell{x - stride, y},
                                GridCell{x, y + stride}, GridCell{x, y - stride}}) {
      if (const auto found = by_cell_.find(key_of(cell)); found != by_cell_.end())
        visit(Probe{found->second, probe.turn, probe.state});
    }
  }

  Probe climb(Probe probe) {
    Probe best = probe;
    const auto consider = [&](Probe other) {
      if (score(other) > score(best)) best = other;
    };
    for (const int stride : {4, 2, 1}) {
      for (int state = 0; state < std::ssize(states_); ++state)
        consider({best.place, best.turn, state});
      do {
        probe = best;
        for_neighbours(probe, stride, consider);
      } while (best != probe);
      // Shorter steps will not make up the rest.
      if (score(best) < most_ * (stride == 4 ? 0.68 : 0.78)) break;
    }
    return best;
  }

  [[nodiscard]] bool is_reported(Probe probe) const {
    return summits_.size() >= max_findings ||
           std::ranges::any_of(summits_, [&](geometry::Vec2 summit) {
             const geometry::Vec2 apart = summit - places_[probe.place].at;
             return dot(apart, apart) <= overflow_reach * overflow_reach;
           });
  }

  /// Returns the summits that do not overflow. `seeds` come worst first.
  std::vector<Probe> climb_from(std::span<const Probe> seeds) {
    std::vector<Probe> others;
    for (const Probe seed : seeds) {
      if (score(seed) < most_ * 0.55) break;
      if (is_reported(seed)) continue;
      const Probe summit = climb(seed);
      if (score(summit) <= most_) {
        others.push_back(summit);
      } else if (!is_reported(summit)) {
        report(summit);
      } else if (score(seed) > most_) {
        report(seed);
      }
    }
    return others;
  }

  void comb(std::span<const Probe> summits) {
    const auto least = static_cast<int>(most_ * 0.87);
    std::priority_queue<std::pair<int, Probe>> queue;
    std::set<Probe> queued;
    const auto consider = [&](Probe probe) {
      if (score(probe) >= least && queued.insert(probe).second) queue.emplace(score(probe), probe);
    };
    std::ranges::for_each(summits, consider);
    for (const std::size_t end = result_.views + 2000 + places_.size() / 4;
         !queue.empty() && result_.views < end;) {
      const auto [its_score, probe] = queue.top();
      queue.pop();
      if (is_reported(probe)) continue;
      if (its_score > most_) {
        const Probe summit = climb(probe);
        report(is_reported(summit) ? probe : summit);
      } else {
        for (const int stride : {1, 2}) for_neighbours(probe, stride, consider);
      }
    }
  }

  void report(Probe probe) {
    summits_.push_back(places_[probe.place].at);
    Overflow overflow{limit_, *view_of(probe, states_[probe.state]), places_[probe.place].sector,
                      score(probe), fired_[probe.state]};
    Fired& fired = overflow.fired;
    // Most actions are far away, so take back long runs of them first.
    for (std::size_t run = fired.size(); run > 0 && trials_left_ > 0;
         run = run == 1 ? 0 : (run + 1) / 2) {
      for (std::size_t first = 0; first < fired.size(); --trials_left_) {
        Fired fewer = fired;
        fewer.erase(
            fewer.begin() + static_cast<std::ptrdiff_t>(first),
            fewer.begin() + static_cast<std::ptrdiff_t>(std::min(first + run, fewer.size())));
        const RenderedSectors state(sectors_after(machinery_, fewer));
        const int needed = of_limit(count(probe, state));
        if (needed <= most_) {
          first += run;
          continue;
        }
        fired = std::move(fewer);
        overflow.view = *view_of(probe, state);
        overflow.count = needed;
      }
    }
    result_.found.push_back(std::move(overflow));
  }

  const play::Machinery& machinery_;
  std::span<const Standpoint> places_;
  ViewCounter counter_;
  LineGrid lines_;
  std::vector<Fired> fired_;  ///< Per state.
  std::vector<RenderedSectors> states_;
  std::unordered_map<std::int64_t, std::uint32_t> by_cell_;
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> touched_;  ///< Sectors, by place.
  std::unordered_map<std::uint64_t, ViewCounts> counts_;
  int trials_left_ = 1000;
  RendererLimit limit_ = RendererLimit::visplanes;
  int most_ = 0;
  std::vector<geometry::Vec2> summits_;  ///< Where this limit's overflows were reported.
  Overflows result_;
};

}  // namespace

std::vector<play::SectorState> sectors_after(const play::Machinery& machinery,
                                             std::span<const play::Trigger* const> fired) {
  play::Simulation simulation(machinery);
  std::vector<play::Motion> held;
  for (const play::Trigger* const trigger : fired) {
    const play::Firing firing = simulation.fire(*trigger);
    if (trigger->action.cycle == play::Cycle::one_way) {
      simulation.settle();
    } else {
      held.insert(held.end(), firing.motions.begin(), firing.motions.end());
    }
  }
  std::vector<play::SectorState> sectors = simulation.sectors();
  for (const play::Motion& motion : held) {
    play::SectorState& sector = sectors[motion.sector];
    (motion.plane == play::Plane::floor ? sector.floor : sector.ceiling) = motion.to;
  }
  return sectors;
}

Overflows find_overflows(const play::Machinery& machinery, const doom::Nodes& tree,
                         std::span<const Standpoint> places) {
  return OverflowSearch(machinery, tree, places).run();
}

}  // namespace sectorkit::check
