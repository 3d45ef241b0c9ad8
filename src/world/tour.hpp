#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "geometry/box.hpp"
#include "world/sector_finder.hpp"

namespace sectorkit::world {

/// Meets a world's triggers in about the order that a player would. It is quick and generous: what
/// it does not meet is all but surely out of reach, and what it meets may be so too.
class Tour {
 public:
  /// `world` and `finder` must outlive the tour, and the triggers stay where they are. The player
  /// needs an opening of `height`, and gets up a step of `step`.
  Tour(const World& world, const SectorFinder& finder, double height, double step);

  /// The next trigger that the player gets to and has the key for. Teleporters are taken.
  [[nodiscard]] std::optional<std::uint32_t> next();
  /// From now on a plane may also be this far above where it started.
  void allow(std::uint32_t sector, bool is_ceiling, double height);

  [[nodiscard]] bool has_reached(std::uint32_t sector) const { return rooms_[sector].is_reached; }
  /// Whether it ran out of the work that it may do, so that its end shows nothing.
  [[nodiscard]] bool gave_up() const { return work_left_ < 0; }

 private:
  struct Room {
    Interval<double> floor{0, 0};  ///< As for `allow`.
    double ceiling = 0;
    bool is_reached = false;
    std::uint32_t last_search = 0;
    std::vector<std::uint32_t> goals;
  };
  /// A trigger or a key.
  struct Goal {
    std::uint32_t trigger = no_index;
    std::uint32_t lock = no_index;  ///< That it opens.
    std::array<std::uint32_t, 2> sectors{};
    geometry::Box2 place;
    double range = 0;  ///< From which it also works.
    bool is_met = false;
  };
  /// A wall with too high a step behind it.
  struct Ledge {
    std::uint32_t below = 0;
    const Wall* wall = nullptr;
  };

  [[nodiscard]] std::uint32_t sector_of(std::uint32_t thing) const;
  void add_goal(const Goal& goal);
  void add_goal_for(std::uint32_t index);
  void enter(std::uint32_t sector);
  void spread_from(std::uint32_t sector);
  void meet(Goal& goal);
  bool stretch();
  bool leap();
  [[nodiscard]] double opening(std::uint32_t sector, const Wall& wall) const;
  [[nodiscard]] bool has_stand_near(std::uint32_t sector, const geometry::Box2& within,
                                    double least_floor, double least_opening);

  const World& world_;
  const SectorFinder& finder_;
  double height_;
  double step_;
  std::vector<Room> rooms_;
  std::vector<Goal> goals_;
  std::vector<Ledge> ledges_;
  std::deque<std::uint32_t> to_spread_;
  std::deque<std::uint32_t> met_;                   ///< Triggers.
  std::vector<bool> has_key_;                       ///< Per lock.
  std::vector<std::vector<std::uint32_t>> locked_;  ///< Per lock, the triggers that wait for it.
  std::uint32_t searches_ = 0;
  std::int64_t work_left_ = 1'000'000;  ///< In walls.
};

}  // namespace sectorkit::world
