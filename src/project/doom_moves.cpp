// Where an action sends a plane depends on what has moved before. So the actions are fired in the
// order in which a tour of the level meets them, and then again for as long as they do something
// new. Lines that do the same fire as one group, whose nth firing makes its nth move.

#include "project/doom_moves.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/sorted.hpp"
#include "doom/assets/textures.hpp"
#include "play/rules/things.hpp"
#include "play/simulation/simulation.hpp"
#include "play/simulation/wording.hpp"
#include "world/tour.hpp"

namespace sectorkit::project {
namespace {

using world::Move;
using world::MoveId;
using world::Mover;

constexpr std::size_t most_moves = 8;
/// In a whole level. Each costs a game some thirty entities.
constexpr std::size_t most_later_moves = 2048;

Move move_of(const play::Action& action, const play::Motion& motion, double start) {
  using doom::tics_per_second;
  constexpr double top_speed = 2000;
  const bool returns = action.cycle != play::Cycle::one_way;
  return {motion.from - start, motion.to - start,
          motion.jumps() ? top_speed : std::min(motion.speed * tics_per_second, top_speed),
          !returns ? -1
          : action.kind == play::Kind::crusher
              ? 0
              : std::max(1.0, std::round(action.wait / tics_per_second)),
          action.cycle == play::Cycle::perpetual};
}

class MoverBuilder {
 public:
  MoverBuilder(world::World& world, const world::SectorFinder& finder,
               const play::Machinery& machinery, std::span<const play::Trigger* const> sources)
      : world_(world),
        machinery_(machinery),
        sources_(sources),
        simulation_(machinery),
        tour_(world, finder, play::player_size.height, play::max_step) {
    simulation_.hold_endless();
    group_of_.resize(machinery.triggers().size());
    for (std::vector<const play::Trigger*>& lines :
         machinery.distinct_triggers(play::Machinery::Likeness::same_goal)) {
      for (const play::Trigger* line : lines) group_of_[number_of(line)] = size32(groups_);
      groups_.push_back({std::move(lines)});
    }
  }

  void build() {
    for (std::size_t round = 0; round < most_moves; ++round) {
      while (const std::optional<std::uint32_t> met = tour_.next()) meet(*met);
      if (!fire_again()) break;
    }
    for (std::uint32_t i = 0; i < sources_.size(); ++i) meet(i);
    for (std::size_t round = 0; round < most_moves && fire_again();) ++round;
    add_unattended();
    for (std::uint32_t i = 0; i < world_.movers.size(); ++i) settle_cycles(i);
    for (std::size_t i = 0; i < sources_.size(); ++i) connect(world_.triggers[i], *sources_[i]);
  }

 private:
  struct Group {
    std::vector<const play::Trigger*> lines;
    bool is_met = false;
    std::size_t spent = 0;  ///< How many of its lines are.
    std::set<MoveId> moves;
    bool has_lost_moves = false;
    std::uint32_t action = no_index;
    std::set<std::string_view> changes;  ///< How its action differs from the source's.
  };
  /// What became of a mover's actions.
  struct Fate {
    bool is_cyclic = false;  ///< They send it back and forth.
    bool is_merged = false;  ///< They differ, and it makes one move for all.
  };

  [[nodiscard]] std::size_t number_of(const play::Trigger* trigger) const {
    return trigger - machinery_.triggers().data();
  }

  void meet(std::uint32_t trigger) {
    const std::uint32_t index = group_of_[number_of(sources_[trigger])];
    if (!sources_[trigger]->action.moves() || std::exchange(groups_[index].is_met, true)) return;
    met_.push_back(index);
    fire(groups_[index]);
  }

  bool fire_again() {
    bool has_news = false;
    for (const std::uint32_t index : met_) has_news |= fire(groups_[index]);
    return has_news;
  }

  /// Whether it made a move that it had not made before.
  bool fire(Group& group) {
    if (group.spent == group.lines.size()) return false;
    const play::Trigger& trigger = *group.lines[group.spent];
    const play::Firing firing = simulation_.fire(trigger);
    simulation_.finish_at_once();
    const std::size_t known = group.moves.size();
    for (const play::Motion& motion : firing.motions) record(group, trigger.action, motion);
    for (const play::Firing::Skip& skip : firing.skips)
      group.has_lost_moves |= known == 0 && skip.reason == play::Firing::SkipReason::unknown_height;
    if (simulation_.is_spent(trigger) || trigger.source == play::Trigger::Source::event)
      ++group.spent;
    return group.moves.size() > known;
  }

  /// What no player sets off goes when it is approached, unless something else moves it.
  void add_unattended() {
    play::Simulation start(machinery_);
    for (Group& group : groups_) {
      const play::Trigger& trigger = *group.lines[0];
      if (group.is_met || trigger.source == play::Trigger::Source::line || trigger.is_dormant ||
          !trigger.action.moves()) {
        continue;
      }
      for (const play::Motion& motion : start.preview(trigger).motions) {
        if (!movers_.contains({motion.sector, motion.plane})) record(group, trigger.action, motion);
      }
      if (group.moves.empty() && !group.has_lost_moves) continue;
      world_.notices.push_back(
          "the " + std::string(name_of(trigger.action.kind)) + " that goes " +
          (trigger.source == play::Trigger::Source::thing ? "by " : "") + describe_source(trigger) +
          (group.moves.empty() ? " is left out" : " goes when it is approached"));
    }
  }

  void record(Group& group, const play::Action& action, const play::Motion& motion) {
    if (world_.sectors[motion.sector].walls.empty()) return;
    const bool is_ceiling = motion.plane == play::Plane::ceiling;
    const doom::Sector& stored = machinery_.level().sectors[motion.sector];
    const double start = is_ceiling ? stored.ceiling : stored.floor;
    Move move = move_of(action, motion, start);
    if (!is_ceiling && move.is_endless && motion.back.value_or(motion.from) > motion.from) {
      // It goes between two other heights, so it must first get to the upper one.
      move.from = *motion.back - start;
      if (motion.to == motion.from) {
        std::swap(move.from, move.to);
      } else {
        add(group, action, motion, {motion.from - start, move.from, move.speed});
      }
    }
    add(group, action, motion, move);
  }

  void add(Group& group, const play::Action& action, const play::Motion& motion, Move move) {
    const bool is_ceiling = motion.plane == play::Plane::ceiling;
    const auto known = movers_.find({motion.sector, motion.plane});
    if (std::abs(move.to - move.from) < 1) {
      // A door that something else has opened is one that this action would have opened.
      if (is_ceiling && known != movers_.end() && !move.is_endless && move.to > 0)
        add_to_ceiling(group, known->second, move);
      return;
    }
    // A ceiling that comes down and stays could only shut the player out, and no level needs a
    // move that leaves the range of its own heights.
    const bool shuts = is_ceiling && move.to < move.from && !move.is_endless;
    if (shuts || std::abs(move.to) > 8192 || (known == movers_.end() && move.from != 0)) {
      group.has_lost_moves = true;
      return;
    }
    tour_.allow(motion.sector, is_ceiling, move.to);
    if (known == movers_.end()) {
      movers_.emplace(std::pair(motion.sector, motion.plane), size32(world_.movers));
      group.moves.insert(MoveId{size32(world_.movers)});
      const bool is_lift = action.kind == play::Kind::lift && move.returns();
      world_.movers.push_back({.kind = is_lift ? Mover::Kind::lift : Mover::Kind::door,
                               .sector = motion.sector,
                               .moves_ceiling = is_ceiling,
                               .travel = move.to,
                               .speed = move.speed,
                               .wait = move.wait,
                               .is_endless = move.is_endless,
                               .crushes = action.crushes});
      fates_.emplace_back();
    } else if (is_ceiling) {
      add_to_ceiling(group, known->second, move);
    } else {
      add_to_floor(group, known->second, move);
    }
  }

  /// A ceiling has one move, which opens as far and for as long as any of its actions.
  void add_to_ceiling(Group& group, std::uint32_t index, const Move& move) {
    Mover& mover = world_.movers[index];
    if (move.is_endless || mover.is_endless) {
      group.has_lost_moves |= !group.moves.contains({index});
      return;
    }
    if (!group.moves.contains({index})) {
      group.moves.insert(MoveId{index});
      fates_[index].is_merged |= move.to != mover.travel || move.returns() != (mover.wait >= 0);
    }
    mover.travel = std::max(mover.travel, move.to);
    mover.wait = move.returns() && mover.wait >= 0 ? std::max(mover.wait, move.wait) : -1;
  }

  void add_to_floor(Group& group, std::uint32_t index, const Move& move) {
    Mover& mover = world_.movers[index];
    for (std::uint32_t number = 0; number < mover.move_count(); ++number) {
      const Move old = mover.move(number);
      if (old.returns() != move.returns()) continue;
      if (move.returns() && old.from == move.from) {
        // A lift has one other end for each height that it rests at: the farthest.
        if ((move.to - old.to) * (old.to - old.from) > 0)
          (number == 0 ? mover.travel : mover.later[number - 1].to) = move.to;
        group.moves.insert(MoveId{index, number});
        return;
      }
      if (!move.returns() && old.to == move.to && group.moves.contains({index, number})) {
        fates_[index].is_cyclic = true;
        return;
      }
    }
    if (mover.move_count() == most_moves || later_moves_ == most_later_moves) {
      group.has_lost_moves = true;
      return;
    }
    ++later_moves_;
    mover.later.push_back(move);
    group.moves.insert(MoveId{index, size32(mover.later)});
  }

  /// A floor that is sent to and fro between two heights needs only one move.
  void settle_cycles(std::uint32_t index) {
    Mover& mover = world_.movers[index];
    const auto is_swing = [&](const Move& move) {
      return !move.returns() && (move.to == 0 || move.to == mover.travel);
    };
    if (!fates_[index].is_cyclic || mover.wait >= 0 || !std::ranges::all_of(mover.later, is_swing))
      return;
    mover.toggles = true;
    mover.later.clear();
  }

  /// Adds the moves that a group would have made, had others not made them first.
  void add_forestalled(Group& group, const play::Trigger& trigger) {
    if (!start_) start_.emplace(machinery_);
    for (const play::Motion& motion : start_->preview(trigger).motions) {
      const auto known = movers_.find({motion.sector, motion.plane});
      if (known == movers_.end() || std::abs(motion.to - motion.from) < 1 ||
          group.moves.lower_bound({known->second}) !=
              group.moves.lower_bound({known->second + 1})) {
        continue;
      }
      const Mover& mover = world_.movers[known->second];
      const Move move = move_of(trigger.action, motion, motion.from);
      std::uint32_t number = 0;
      for (; number < mover.move_count(); ++number) {
        const Move old = mover.move(number);
        if (old.to == move.to && old.returns() == move.returns()) break;
      }
      if (number < mover.move_count()) {
        group.moves.insert(MoveId{known->second, number});
      } else if (move.returns() && !mover.toggles && !move.is_endless) {
        add(group, trigger.action, motion, move);
      } else {
        group.has_lost_moves = true;
      }
    }
  }

  void add_action(Group& group, const play::Trigger& source) {
    add_forestalled(group, source);
    if (group.has_lost_moves) group.changes.insert("left out some or all of the moves");
    if (source.action.change != play::Change::none && !group.moves.empty())
      group.changes.insert("left out the change of texture or damage");
    world::Action action;
    for (const MoveId move : group.moves) {
      const Mover& mover = world_.movers[move.mover];
      action.push_back({move.mover, mover.toggles ? 0 : move.number});
      if (fates_[move.mover].is_merged)
        group.changes.insert("merged different openings of one door");
      if (!fates_[move.mover].is_cyclic) continue;
      group.changes.insert(mover.toggles ? "made a toggle of raising and lowering a floor"
                                         : "limited a floor to one visit of each stop");
    }
    sort_without_repeats(action);
    const auto [known, is_new] = actions_.try_emplace(action, size32(world_.actions));
    if (is_new) world_.actions.push_back(std::move(action));
    group.action = known->second;
  }

  void connect(world::Trigger& trigger, const play::Trigger& source) {
    if (!source.action.moves()) return;
    Group& group = groups_[group_of_[number_of(&source)]];
    if (group.action == no_index) add_action(group, source);
    trigger.action = group.action;
    for (const std::string_view change : group.changes)
      world_.changes.note(std::string(change), trigger);
  }

  world::World& world_;
  const play::Machinery& machinery_;
  std::span<const play::Trigger* const> sources_;
  play::Simulation simulation_;
  std::optional<play::Simulation> start_;
  world::Tour tour_;
  std::vector<Group> groups_;
  std::vector<std::uint32_t> group_of_;  ///< Per trigger of the machinery.
  std::vector<std::uint32_t> met_;       ///< Groups, in order.
  std::map<std::pair<std::uint32_t, play::Plane>, std::uint32_t> movers_;
  std::map<world::Action, std::uint32_t> actions_;
  std::size_t later_moves_ = 0;
  std::vector<Fate> fates_;  ///< Per mover.
};

}  // namespace

void add_movers(world::World& world, const world::SectorFinder& finder,
                const play::Machinery& machinery, std::span<const play::Trigger* const> sources) {
  MoverBuilder(world, finder, machinery, sources).build();
}

}  // namespace sectorkit::project
