// The 3D lines that move.

#include "base/sorted.hpp"
#include "play/simulation/simulation.hpp"
#include "play/specials/risen3d_wiring.hpp"
#include "risen3d/stages.hpp"

namespace sectorkit::risen3d {
namespace {

using play::Trigger;

/// Elevators that are each other's next floor could climb for ever.
constexpr int most_rides = 64;

/// Rides each lift up as far as it goes, and then down.
void find_stops(Model& model, const play::Machinery& machinery,
                std::span<const std::uint32_t> lift_of) {
  play::Simulation simulation(machinery);
  const auto ride = [&](const Trigger& trigger) {
    bool has_moved = false;
    for (const play::Motion& motion : simulation.fire(trigger).motions) {
      if (motion.plane != play::Plane::floor || lift_of[motion.sector] == no_index) continue;
      Lift& lift = model.lifts[lift_of[motion.sector]];
      lift.stops.push_back(motion.to - machinery.level().sectors[motion.sector].floor);
      lift.speed = motion.speed;
      has_moved |= motion.to != motion.from;
    }
    simulation.settle();
    return has_moved;
  };
  for (const int direction : {1, -1}) {
    for (const Trigger& trigger : machinery.triggers()) {
      if (!play::carries_3d_lines(trigger.action) || trigger.action.floor.direction != direction)
        continue;
      int rides = 0;
      while (rides < most_rides && ride(trigger)) ++rides;
    }
  }
}

std::vector<bool> find_moving_floors(const play::Machinery& machinery) {
  std::vector<bool> moves(machinery.level().sectors.size());
  play::Simulation start(machinery);
  for (const std::vector<const Trigger*>& group : machinery.distinct_triggers()) {
    if (!group[0]->action.floor || group[0]->is_dormant) continue;
    for (const std::uint32_t sector : machinery.sectors_of(*group[0])) moves[sector] = true;
    for (const play::Motion& motion : start.preview(*group[0]).motions) moves[motion.sector] = true;
  }
  return moves;
}

}  // namespace

void add_lifts(Model& model, const play::Machinery& machinery,
               std::span<const doom::Sector> stored) {
  const doom::Level& level = machinery.level();
  std::vector<bool> is_elevator(level.sectors.size());
  for (const std::vector<const Trigger*>& group : machinery.distinct_triggers()) {
    if (!play::carries_3d_lines(group[0]->action)) continue;
    for (const std::uint32_t sector : machinery.sectors_of(*group[0])) is_elevator[sector] = true;
  }

  const std::vector<bool> moves = find_moving_floors(machinery);
  std::vector<std::uint32_t> lift_of(level.sectors.size(), no_index);
  for (Line& line : model.lines) {
    line.is_on_moving_floor = moves[line.back] || is_elevator[line.front];
    // A line that has the lift behind it is wrong, and rides all the same, as it stands on its
    // floor.
    const std::uint32_t main = is_elevator[line.front] ? line.front : line.back;
    if (!is_elevator[main]) continue;
    if (lift_of[main] == no_index) {
      lift_of[main] = size32(model.lifts);
      model.lifts.push_back({.sector = main, .stops = {0}});
    }
    line.lift = lift_of[main];
    if (line.back == main) continue;
    model.lifts[line.lift].linked.push_back(line.back);
    const int rise = level.sectors[main].floor - stored[main].floor -
                     (level.sectors[line.back].floor - stored[line.back].floor);
    for (Part* part : {&line.lower, &line.middle}) {
      part->bottom += rise;
      part->top += rise;
    }
  }
  if (!model.lifts.empty()) find_stops(model, machinery, lift_of);
  for (Lift& lift : model.lifts) {
    sort_without_repeats(lift.linked);
    sort_without_repeats(lift.stops);
  }
}

}  // namespace sectorkit::risen3d
