// Interval analysis, run to a fixed point. Each action widens its plane's range to the goals that
// it can have, given the neighbours' ranges, and that may widen others in turn. A bound that keeps
// growing is dropped, so the search ends.

#include <algorithm>
#include <array>
#include <cstdlib>
#include <deque>

#include "play/bounds/reach.hpp"

namespace sectorkit::play {
namespace {

/// A bound that has grown this often is in a loop, such as two doors that each sink below the
/// other.
constexpr int widen_after = 40;
/// Stairs with tag 0 can each flood the level. Past this many steps, all stairs go without a bound.
constexpr std::size_t most_steps = 200'000;
/// Engines hold heights in 16 bits, and UDMF's are not much larger.
constexpr std::int64_t farthest = 1 << 20;

int plus(int bound, std::int64_t amount) {
  if (std::abs(bound) == unbounded) return bound;
  const std::int64_t sum = bound + amount;
  return sum > farthest ? unbounded : sum < -farthest ? -unbounded : static_cast<int>(sum);
}

Interval<int> shifted(Interval<int> range, int amount) {
  return {plus(range.least, amount), plus(range.most, amount)};
}
Interval<int> lower_of(Interval<int> a, Interval<int> b) {
  return {std::min(a.least, b.least), std::min(a.most, b.most)};
}
bool is_bounded(Interval<int> range) { return range.least > -unbounded && range.most < unbounded; }
Interval<int> mirrored(Interval<int> range) { return {-range.most, -range.least}; }

/// The hull of nothing.
constexpr Interval<int> no_heights{unbounded, -unbounded};

/// A floor that goes to another floor's height, shifted by some amount.
struct Follower {
  std::uint32_t leader = 0;
  Interval<int> shift = any_height;
};

/// How far one plane can get in one direction by moves that start from where it is.
struct Travel {
  std::int64_t units = 0;
  int next_stops = 0;  ///< Moves to the next neighbour's height.
};

/// Finds ranges that no job can leave. A plane's height is its start or some absolute goal, changed
/// by some of the relative moves since. So each plane keeps the hull of those goals, and its range
/// is that hull stretched by all of its relative moves.
class Solver {
 public:
  Solver(const Machinery& machinery, std::span<const Job> jobs, std::vector<SectorRange>& ranges)
      : machinery_(machinery), ranges_(ranges), goals_(ranges), growth_(ranges.size()) {
    std::vector<std::pair<std::uint32_t, Job>> by_sector;
    for (const Job& job : jobs) by_sector.emplace_back(job.sector, job);
    jobs_ = {ranges.size(), by_sector};
    add_donuts(jobs);
    add_stairs(jobs);
    followers_ = {ranges.size(), follower_entries_};
  }

  void solve() {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> readers;
    std::deque<std::uint32_t> queue;
    std::vector<bool> is_queued(ranges_.size());
    for (std::uint32_t sector = 0; sector < ranges_.size(); ++sector) {
      if (jobs_[sector].empty() && followers_[sector].empty()) continue;
      queue.push_back(sector);
      is_queued[sector] = true;
      readers.emplace_back(sector, sector);
      for (const Border& border : machinery_.borders(sector)) {
        if (border.other != no_index) readers.emplace_back(border.other, sector);
      }
      for (const Follower& follower : followers_[sector])
        readers.emplace_back(follower.leader, sector);
      for (const Job& job : jobs_[sector]) {
        const bool reads_front = job.trigger->action.floor.to.height == Height::front_floor;
        if (reads_front && job.trigger->front != no_index)
          readers.emplace_back(job.trigger->front, sector);
      }
    }
    const Lists<std::uint32_t> readers_of(ranges_.size(), readers);
    for (; !queue.empty(); queue.pop_front()) {
      const std::uint32_t sector = queue.front();
      is_queued[sector] = false;
      const SectorRange before = ranges_[sector];
      update(sector, Plane::floor);
      update(sector, Plane::ceiling);
      if (ranges_[sector] == before) continue;
      for (const std::uint32_t reader : readers_of[sector]) {
        if (!is_queued[reader]) queue.push_back(reader);
        is_queued[reader] = true;
      }
    }
  }

 private:
  [[nodiscard]] Interval<int> range(std::uint32_t sector, Plane plane) const {
    return ranges_[sector].of(plane);
  }
  /// A range as seen by a move in `direction`, for which "most" is "farthest".
  [[nodiscard]] Interval<int> facing(int direction, std::uint32_t sector, Plane plane) const {
    return direction > 0 ? range(sector, plane) : mirrored(range(sector, plane));
  }
  /// Engines disagree on lines without the flag, and on whether a sector is its own neighbour.
  static bool always_counts(std::uint32_t sector, const Border& border) {
    return border.is_flagged && border.other != sector;
  }

  void add_donuts(std::span<const Job> jobs) {
    for (const Job& job : jobs) {
      if (job.trigger->action.kind != Kind::donut) continue;
      const std::uint32_t ring = donut_ring(machinery_, job.sector);
      if (ring == no_index) continue;
      for (const Border& border : machinery_.borders(ring)) {
        const std::uint32_t model = border.is_front ? border.other : ring;
        if (model == job.sector) continue;
        for (const std::uint32_t sector : {job.sector, ring}) {
          // The original engine reads a missing model from address 0, which holds 0 or 25.6.
          if (model == no_index) goals_[sector].floor = hull(goals_[sector].floor, {0, 26});
          follower_entries_.emplace_back(sector,
                                         Follower{model == no_index ? sector : model, {0, 0}});
        }
        if (model != no_index && border.is_flagged && border.other != job.sector) break;
      }
    }
  }

  struct Step {
    std::uint32_t sector = 0;
    int fewest = 0;  ///< Steps beyond the first.
    int most = 0;
  };

  /// The one chain of stairs that nothing can divert, if it is so.
  std::optional<std::vector<Step>> sure_chain(const StairPaths& paths, const Job& job,
                                              const std::vector<int>& movers) const {
    const Chain chain = job.trigger->action.chain;
    if (job.uses > 1) return std::nullopt;
    std::vector<Step> steps{{job.sector}};
    std::vector<bool> is_step(ranges_.size());
    for (std::size_t i = 0; i < steps.size(); ++i) {
      Step step = steps[i];
      is_step[step.sector] = true;
      for (const Border& border : machinery_.borders(step.sector)) {
        if (!paths.may_cross(step.sector, border, chain)) continue;
        ++step.most;  // The original engine counts a busy sector as a step.
        if (is_step[border.other]) continue;
        if (!paths.must_cross(step.sector, border, chain) || movers[border.other] > 0)
          return std::nullopt;
        steps.push_back({border.other, step.fewest + 1, step.most});
        break;
      }
    }
    return steps;
  }

  std::vector<Step> possible_steps(const StairPaths& paths, const Job& job) const {
    const Chain chain = job.trigger->action.chain;
    const std::vector<std::uint32_t> sectors = paths.flood({job.sector}, chain);
    int crossings = 0;
    std::vector<Step> steps;
    for (const std::uint32_t sector : sectors) {
      for (const Border& border : machinery_.borders(sector))
        crossings += paths.may_cross(sector, border, chain) ? 1 : 0;
    }
    steps.reserve(sectors.size());
    for (const std::uint32_t sector : sectors) steps.push_back({sector, 1, crossings});
    return steps;
  }

  void free_stairs(const StairPaths& paths, std::span<const Job> jobs) {
    for (const std::uint32_t step : paths.flood(jobs)) ranges_[step].floor = any_height;
  }

  void add_stairs(std::span<const Job> jobs) {
    const StairPaths paths(machinery_, changing_flats(machinery_, jobs));
    // Per sector, how many jobs can make it busy.
    std::vector<int> movers(ranges_.size());
    for (const Job& job : jobs) ++movers[job.sector];
    for (const auto& entry : follower_entries_) ++movers[entry.first];

    struct Flight {
      Job job;
      std::vector<Step> steps;
      bool is_sure = true;
    };
    std::vector<Flight> flights;
    for (const Job& job : jobs) {
      if (job.trigger->action.kind == Kind::stairs) flights.push_back({job, {{job.sector}}});
    }
    const auto count_steps = [&](const Flight& flight, int sign) {
      for (const Step& step : std::span(flight.steps).subspan(1)) movers[step.sector] += sign;
    };
    std::size_t work = 0;
    // A flight that another can divert may then divert a third.
    for (bool changed = true; std::exchange(changed, false);) {
      for (Flight& flight : flights) {
        if (!flight.is_sure) continue;
        count_steps(flight, -1);
        std::optional<std::vector<Step>> sure = sure_chain(paths, flight.job, movers);
        flight.is_sure = sure.has_value();
        changed |= !sure || sure->size() != flight.steps.size();
        flight.steps = sure ? std::move(*sure) : possible_steps(paths, flight.job);
        count_steps(flight, 1);
        work += flight.steps.size();
        if (work > most_steps) return free_stairs(paths, jobs);
      }
    }
    for (const Flight& flight : flights) {
      const int rise = flight.job.trigger->action.floor.to.offset;
      const bool is_loose = is_unmodelled(flight.job) || alternates(flight.job);
      for (const Step& step : std::span(flight.steps).subspan(1)) {
        // The leader's range already holds its own step, on the side that it moves to.
        const int near = plus(0, std::int64_t{rise} * (step.fewest + 1));
        const int far = plus(0, std::int64_t{rise} * step.most);
        const Interval<int> shift = is_loose   ? any_height
                                    : rise > 0 ? Interval<int>{near, far}
                                               : Interval<int>{far, near};
        follower_entries_.emplace_back(step.sector, Follower{flight.job.sector, shift});
      }
    }
  }

  /// Hexen and ZDoom agree only on what their doors do.
  [[nodiscard]] bool is_unmodelled(const Job& job) const {
    return machinery_.level().has_hexen_specials() && job.trigger->action.kind != Kind::door;
  }
  static bool alternates(const Job& job) {
    const Action& action = job.trigger->action;
    return action.kind == Kind::stairs && action.generalized && action.repeats;
  }

  /// Whether a plane is as stored when `job` starts: only that trigger moves it, and only once.
  [[nodiscard]] bool waits_for(const Job& job, std::uint32_t sector, Plane plane) const {
    const auto is_other = [&](const Job& each) {
      return move_of(each.trigger->action, plane) && each.trigger != job.trigger;
    };
    const auto is_same = [&](const Job& each) { return each.trigger == job.trigger; };
    return job.uses == 1 && (job.trigger->action.tag != 0 || job.trigger->action.manual) &&
           followers_[sector].empty() && std::ranges::none_of(jobs_[sector], is_other) &&
           std::ranges::count_if(jobs_[sector], is_same) == 1;
  }

  /// The highest (1) or lowest (-1) of the neighbours' planes. The original engine's search starts
  /// from `seed`.
  [[nodiscard]] Interval<int> extreme(int direction, const Job& job, Plane plane, int seed) const {
    const std::uint32_t sector = job.sector;
    Interval<int> found{-32'768, seed * direction};
    for (const Border& border : machinery_.borders(sector)) {
      if (border.other == no_index) continue;
      Interval<int> other = waits_for(job, border.other, plane) ? goals_[border.other].of(plane)
                                                                : range(border.other, plane);
      if (direction < 0) other = mirrored(other);
      found.most = std::max(found.most, other.most);
      if (always_counts(sector, border)) found.least = std::max(found.least, other.least);
    }
    if (found.least == -32'768) found.least = -unbounded;
    return direction > 0 ? found : mirrored(found);
  }

  /// How far a move to the next neighbour's height can get from `from` or before it.
  [[nodiscard]] int next_stop(int direction, std::uint32_t sector, Plane plane, int from) const {
    int sure = unbounded;
    int any = from;
    int lines = 0;
    for (const Border& border : machinery_.borders(sector)) {
      if (border.other == no_index || border.other == sector) continue;
      const Interval<int> other = facing(direction, border.other, plane);
      any = std::max(any, other.most);
      if (always_counts(sector, border) && other.least > from) sure = std::min(sure, other.most);
      lines += other.most > facing(direction, sector, plane).least ? 1 : 0;
    }
    // The original engine's list has room for 20, and the 22nd entry spoils the search.
    const bool overflows =
        lines > 21 && direction > 0 && machinery_.rules().oldest_engine == Engine::vanilla;
    return overflows ? any : std::min(sure, any);
  }

  /// The heights that a goal can name, without its offset. One that is measured from the plane
  /// itself is added to `travel` instead.
  Interval<int> reach_of(const Job& job, Plane plane, Goal goal,
                         std::array<Travel, 2>& travel) const {
    const std::uint32_t sector = job.sector;
    const Interval<int> own = range(sector, plane);
    const int direction = move_of(job.trigger->action, plane).direction;
    const auto lowest_ceiling = [&] { return extreme(-1, job, Plane::ceiling, 32'000); };
    const auto highest_floor = [&] { return extreme(1, job, Plane::floor, -500); };
    // These never pass the plane's own height, so only one of their ends is news.
    const auto only_down = [](Interval<int> range) {
      return Interval<int>{range.least, -unbounded};
    };
    const auto add_travel = [&](std::int64_t units) {
      travel[units > 0 ? 1 : 0].units += std::abs(units) * job.uses;
      return no_heights;
    };
    switch (goal.height) {
      case Height::none:
        return no_heights;
      case Height::start:
        return add_travel(goal.offset);
      case Height::floor:
        return ranges_[sector].floor;
      case Height::ceiling:
        return ranges_[sector].ceiling;
      case Height::lowest_floor:
        return only_down(extreme(-1, job, Plane::floor, 32'000));
      case Height::highest_floor:
        return highest_floor();
      case Height::highest_floor_or_own:
        return {unbounded, highest_floor().most};
      case Height::turbo_floor:
        return shifted(highest_floor(), 8);
      case Height::next_higher_floor:
      case Height::next_lower_floor:
      case Height::next_higher_ceiling:
      case Height::next_lower_ceiling: {
        int& stops = travel[direction > 0 ? 1 : 0].next_stops;
        stops = std::min(unbounded, stops + job.uses);
        return no_heights;
      }
      case Height::lowest_ceiling:
        return lowest_ceiling();
      case Height::lowest_ceiling_or_own:
        return lower_of(lowest_ceiling(), ranges_[sector].ceiling);
      case Height::lowest_ceiling_or_floor:
        return only_down(lowest_ceiling());
      case Height::highest_ceiling:
        return extreme(1, job, Plane::ceiling, 0);
      case Height::by_texture: {
        // What the original engine looks at, all do; so no engine finds a longer shortest one.
        const std::optional<int> height =
            machinery_.shortest_texture(sector, plane, Engine::vanilla).height;
        return add_travel(direction * std::int64_t{height.value_or(farthest * 4)});
      }
      case Height::front_floor:
        return job.trigger->front == no_index ? own : ranges_[job.trigger->front].floor;
      case Height::donut_model:
        return no_heights;
      default:
        return any_height;
    }
  }

  [[nodiscard]] int stretch(int direction, std::uint32_t sector, Plane plane, int from,
                            Travel travel) const {
    int reach = plus(from, travel.units);
    for (int stop = 0; stop < travel.next_stops; ++stop) {
      const int next = next_stop(direction, sector, plane, reach);
      if (next == reach) break;
      reach = plus(next, travel.units);
    }
    return reach;
  }

  void update(std::uint32_t sector, Plane plane) {
    Interval<int> goals = goals_[sector].of(plane);
    std::array<Travel, 2> travel;
    bool moves = false;
    for (const Job& job : jobs_[sector]) {
      const Move& move = move_of(job.trigger->action, plane);
      if (!move) continue;
      moves = true;
      if (is_unmodelled(job) || alternates(job)) goals = any_height;
      for (const Goal goal : {move.to, move.back}) {
        goals = hull(goals, shifted(reach_of(job, plane, goal, travel), goal.offset));
      }
    }
    if (plane == Plane::floor) {
      for (const Follower& follower : followers_[sector]) {
        const Interval<int> leader = ranges_[follower.leader].floor;
        moves = true;
        goals = hull(goals, is_bounded(follower.shift)
                                ? Interval<int>{plus(leader.least, follower.shift.least),
                                                plus(leader.most, follower.shift.most)}
                                : any_height);
      }
    }
    if (!moves) return;
    // Boom stops a plane at the opposite one, even if that means going backwards.
    if (plane == Plane::floor) {
      goals.least = std::min(goals.least, ranges_[sector].ceiling.least);
    } else {
      goals.most = std::max(goals.most, ranges_[sector].floor.most);
    }

    Interval<int>& known = ranges_[sector].of(plane);
    Interval<int> next = hull(known, {-stretch(-1, sector, plane, -goals.least, travel[0]),
                                      stretch(1, sector, plane, goals.most, travel[1])});
    std::array<int, 2>& growth = growth_[sector][static_cast<int>(plane)];
    if (next.least < known.least && ++growth[0] > widen_after) next.least = -unbounded;
    if (next.most > known.most && ++growth[1] > widen_after) next.most = unbounded;
    known = next;
  }

  const Machinery& machinery_;
  std::vector<SectorRange>& ranges_;
  std::vector<SectorRange> goals_;  ///< The stored heights, and goals that are constants.
  std::vector<std::array<std::array<int, 2>, 2>> growth_;
  Lists<Job> jobs_;
  std::vector<std::pair<std::uint32_t, Follower>> follower_entries_;
  Lists<Follower> followers_;
};

}  // namespace

void bound_by_actions(const Machinery& machinery, std::span<const Job> jobs,
                      std::vector<SectorRange>& ranges) {
  Solver(machinery, jobs, ranges).solve();
}

}  // namespace sectorkit::play
