#pragma once

#include <functional>
#include <queue>
#include <vector>

#include "play/solve/phases.hpp"

namespace sectorkit::solve {

/// A level's state, with each patch where the player may be as it comes about.
struct Situation {
  struct Source {
    std::uint32_t patch = 0;
    float cost = 0;
  };

  LevelState state;
  std::vector<Source> sources;
};

/// One plain move, and where and when it ends.
struct Move {
  enum class Via : std::uint8_t { source, link, leap, site, rest };

  std::uint32_t patch = 0;
  std::uint32_t phase = 0;
  float tic = 0;
  float cost = 0;                   ///< Tics from the level's start, with more for what is risky.
  std::uint32_t parent = no_index;  ///< The move before.
  std::uint32_t index =
      0;  ///< Of the source, or among the links, leaps or sites of that one's patch.
  std::uint32_t ridden = no_index;      ///< A sector that carried the player before the move.
  std::uint32_t teleporter = no_index;  ///< A line.
  std::uint8_t stop = 0;                ///< Where a leap lands.
  std::uint8_t run_up = 0;              ///< How many stops of its run-up it uses.
  Via via = Via::source;
  bool has_effect = false;
};

/// A deed that leaves the level changed.
struct Event {
  /// Twice the deed's number, plus 1 if it is done while something else moves.
  std::uint32_t id = 0;
  Script script;
  std::vector<Situation::Source> sources;
  std::vector<std::uint32_t> moves;  ///< That do it, one for each source.

  [[nodiscard]] std::uint32_t deed() const { return id / 2; }
};

struct ExplorationOptions {
  /// Also tries runs that lead far from what moves, and ways that barrels or unknown things block.
  bool is_thorough = false;
  bool stops_at_goal = true;
  /// Says by its id whether an event is one to stop at, once those as near are found too.
  std::function<bool(std::uint32_t)> stops_at_event;
  bool notes_edges = false;
};

/// Where a leap can end.
struct Landings {
  std::uint64_t stops = 0;  ///< A bit for each of its flight's.
  std::uint8_t run_up = 0;  ///< How many stops of its run-up it uses.
};

/// The landings of a space's leaps at rest. From one exploration to the next few of them change.
class LeapMemory {
 public:
  /// `space` must outlive this.
  explicit LeapMemory(const Space& space)
      : space_(space), stances_(space.footings.all().size()), landings_(space.leap_count) {}

  /// Forgets those that differ with `phases` at rest.
  void update(const Phases& phases);
  [[nodiscard]] std::optional<Landings>& operator[](const Leap& leap) {
    return landings_[leap.number];
  }

 private:
  const Space& space_;
  std::vector<Stance> stances_;  ///< Per footing.
  std::vector<std::optional<Landings>> landings_;
};

/// All that plain moves reach from a situation without changing the level for good.
class Exploration {
 public:
  /// All must outlive this. Throws TooLarge.
  Exploration(const Space& space, const Situation& situation, ExplorationOptions options,
              LeapMemory& memory, Budget& budget);

  [[nodiscard]] const Phases& phases() const { return phases_; }
  /// Nearest first.
  [[nodiscard]] const std::vector<Event>& events() const { return events_; }
  /// The move that reaches the goal, or `no_index`.
  [[nodiscard]] std::uint32_t goal() const { return goal_; }
  /// The move after which the player is in a patch with the level at rest, or `no_index`.
  [[nodiscard]] std::uint32_t move_to(std::uint32_t patch) const { return resting_[patch]; }
  /// From a source.
  [[nodiscard]] std::vector<Move> trail_to(std::uint32_t move) const;

  /// Of a graph whose first nodes are the patches at rest.
  [[nodiscard]] const std::vector<std::pair<std::uint32_t, std::uint32_t>>& edges() const {
    return edges_;
  }
  [[nodiscard]] std::uint32_t node_count() const { return size32(resting_) + size32(moves_); }
  [[nodiscard]] std::uint32_t patch_of(std::uint32_t node) const {
    return node < resting_.size() ? node : moves_[node - resting_.size()].patch;
  }
  [[nodiscard]] std::uint32_t node_before(std::uint32_t move) const {
    return node_of(moves_[move].parent);
  }
  /// Those from which one move reaches the goal.
  [[nodiscard]] const std::vector<std::uint32_t>& nodes_at_goal() const { return nodes_at_goal_; }

 private:
  [[nodiscard]] std::uint32_t node_of(std::uint32_t move) const {
    return moves_[move].phase == Phases::rest ? moves_[move].patch : size32(resting_) + move;
  }
  /// Whether the player has been there as early in that phase.
  [[nodiscard]] bool is_late(std::uint32_t phase, std::uint32_t patch, float tic) const;
  [[nodiscard]] bool avoids(const Move& from, const Link& link) const;
  void push(const Move& move);
  [[nodiscard]] bool accept(std::uint32_t move);
  void expand(std::uint32_t move);
  [[nodiscard]] bool is_far(const Move& move) const;
  [[nodiscard]] bool is_remote(std::uint32_t phase) const;
  void reach_goal(Move move);
  void try_rest(const Move& from);
  void try_link_at_rest(const Move& from, std::uint32_t index);
  void try_link(const Move& from, std::uint32_t index);
  [[nodiscard]] Landings landings_of(const Move& from, int frame, const Leap& leap) const;
  void land(const Move& start, std::uint32_t index, Landings landings);
  void try_leap(const Move& from, std::uint32_t index);
  void try_site(const Move& from, std::uint32_t index);
  /// Calls `is_open(frame)` for each frame for which the player can wait, until it is true.
  template <class IsOpen>
  [[nodiscard]] std::optional<Move> wait_until(const Move& from, bool may_change,
                                               const IsOpen& is_open) const;
  [[nodiscard]] bool is_open(const Move& from, int frame, const Site& site) const;
  void finish(Move move, std::uint32_t deed, Cell cell);
  void add_event(const Move& move, std::uint32_t deed);

  const Space& space_;
  ExplorationOptions options_;
  LeapMemory& memory_;
  Budget& budget_;
  Phases phases_;
  std::vector<Move> moves_;
  std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> queue_;
  std::vector<std::uint32_t> resting_;       ///< Per patch.
  std::vector<float> resting_costs_;         ///< Of those.
  std::vector<std::uint32_t> last_timed_;    ///< Per patch, its last move of another phase.
  std::vector<std::uint32_t> timed_before_;  ///< Per move, the one before it in that list.
  std::vector<Box2> starts_;                 ///< Per phase, around the places where it starts.
  std::vector<Event> events_;
  std::vector<std::uint32_t> event_numbers_;  ///< By id.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges_;
  std::vector<std::uint32_t> nodes_at_goal_;
  std::uint32_t goal_ = no_index;
  float last_cost_ = std::numeric_limits<float>::infinity();
};

}  // namespace sectorkit::solve
