#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "play/simulation/state.hpp"

namespace sectorkit::play {

/// What one firing of a trigger set off.
struct Firing {
  struct LightChange {
    std::uint32_t sector = 0;
    int from = 0;
    int to = 0;
    std::uint32_t model = no_index;  ///< The sector whose neighbours decide for the whole group.
  };
  /// Why a sector did not do what the action asks.
  enum class SkipReason : std::uint8_t {
    busy,
    no_ring,
    no_donut_model,
    no_model,
    missed_model,
    unknown_height
  };
  struct Skip {
    std::uint32_t sector = 0;
    SkipReason reason = SkipReason::busy;
    std::uint32_t model = no_index;  ///< The one that was missed.
  };

  /// A staircase's steps follow their first in order, and a donut's ring follows its pillar.
  std::vector<Motion> motions;
  std::vector<FlatChange> flat_changes;
  std::vector<LightChange> relights;
  std::vector<Skip> skips;
  int redirected = 0;      ///< Running moves that it stopped, resumed or reversed.
  bool was_spent = false;  ///< The trigger works once, and had been used.

  /// Whether any plane will be elsewhere for it.
  [[nodiscard]] bool moves_anything() const {
    return redirected != 0 || std::ranges::any_of(motions, &Motion::goes_anywhere);
  }
};

/// A level in play, tic by tic as its engine moves planes, with nothing in their way. Locks are the
/// caller's to mind. It is a value: a copy plays on by itself, and two of one machinery are equal
/// if they will do the same, however long each has run.
class Simulation {
 public:
  /// Which way perpetual lifts go first. Engines toss a coin for each.
  enum class Toss { down, up };

  /// A plane on its way.
  struct Mover {
    Motion motion;
    const Action* action = nullptr;
    std::optional<FlatChange> on_arrival;
    bool is_returning = false;
    bool is_stopped = false;
    bool is_timed = false;  ///< Waits for its first move.
    bool is_done = false;
    bool trails = false;  ///< An elevator's second plane, which ends with the mover before it.
    int countdown = 0;

    /// Whether it goes to and fro for ever, or is a door that opens by its timer.
    [[nodiscard]] bool is_endless() const {
      return action->cycle == Cycle::perpetual || (is_timed && motion.direction > 0);
    }
    bool operator==(const Mover&) const = default;
  };

  /// `machinery` must outlive this.
  explicit Simulation(const Machinery& machinery, Toss toss = Toss::down);

  /// Starts the action of one of the machinery's triggers. No time passes.
  Firing fire(const Trigger& trigger);
  /// What `fire` would start in the stored level. The simulation must be at its start, and stays
  /// so.
  [[nodiscard]] Firing preview(const Trigger& trigger);

  void run(int tics);
  /// Runs until only perpetual movers and doors that wait for their timer are left.
  void settle();
  /// As `settle`, in a few tics, as if no move took any time.
  void finish_at_once();
  /// From now on endless movers stay where they start, so that the level can come to rest.
  void hold_endless() { holds_endless_ = true; }
  /// Whether time changes nothing more, but for endless movers.
  [[nodiscard]] bool is_at_rest() const;

  /// Fires each linedef when the moves before it have ended. After the last it runs for `tics`, or
  /// until it settles. Throws InputError if one is missing, has no action, or needs a height that
  /// is not known.
  std::vector<Firing> play(std::span<const int> lines, std::optional<int> tics = std::nullopt);

  [[nodiscard]] const std::vector<SectorState>& sectors() const { return sectors_; }
  [[nodiscard]] SurroundingSearch search() const { return {*machinery_, sectors_}; }
  [[nodiscard]] std::int64_t tic() const { return tic_; }
  [[nodiscard]] bool is_moving(std::uint32_t sector) const {
    return busy_[sector][0] + busy_[sector][1] > 0;
  }

  [[nodiscard]] const std::vector<Mover>& movers() const { return movers_; }
  [[nodiscard]] bool is_spent(const Trigger& trigger) const { return spent_[number_of(trigger)]; }

  [[nodiscard]] bool operator==(const Simulation& other) const;
  [[nodiscard]] std::uint64_t hash() const;

  /// The level as it now stands, with heights rounded to whole units.
  [[nodiscard]] doom::Level snapshot() const;

 private:
  void start_action(const Trigger& trigger, Firing& firing);
  void start_planes(const Trigger& trigger, Plane plane, Firing& firing);
  void start_elevators(const Trigger& trigger, Firing& firing);
  void start_stairs(const Trigger& trigger, Firing& firing);
  void start_donuts(const Trigger& trigger, Firing& firing);
  void change_flats(const Trigger& trigger, Firing& firing);
  void change_lights(const Trigger& trigger, Firing& firing);
  void redirect(const Trigger& trigger, Firing& firing);
  void start(const Action& action, Motion motion, Firing& firing);
  void take_flat(const Trigger& trigger, FlatChange change, double height, Firing& firing);
  void change_flat(const Action& action, FlatChange change, Firing& firing);
  std::uint32_t next_step(const Action& action, std::uint32_t sector, std::string_view flat,
                          int& skipped) const;

  void advance(Mover& mover);
  void finish(Mover& mover);
  void apply(const FlatChange& change);
  [[nodiscard]] bool is_busy(std::uint32_t sector, Plane plane) const;
  [[nodiscard]] Engine engine() const { return machinery_->rules().engine; }
  [[nodiscard]] std::size_t number_of(const Trigger& trigger) const {
    return &trigger - machinery_->triggers().data();
  }

  const Machinery* machinery_;
  Toss toss_;
  bool holds_endless_ = false;
  std::vector<SectorState> sectors_;
  std::vector<std::array<int, 2>> busy_;      ///< Movers per plane.
  std::vector<std::array<int, 2>> all_idle_;  ///< Stands in for `busy_` during a preview.
  std::vector<Mover> movers_;
  std::vector<bool> spent_;    ///< Per trigger.
  std::vector<bool> flipped_;  ///< Generalized stairs that will next go the other way.
  std::int64_t tic_ = 0;
};

}  // namespace sectorkit::play
