// A flood from sector to sector, which takes no account of widths, and in which a plane keeps every
// height that it ever had. When it is stuck it tries what works from a distance, and then leaps.

#include "world/tour.hpp"

#include <algorithm>

namespace sectorkit::world {
namespace {

using geometry::Box2;

constexpr double pickup_range = 48;
constexpr double longest_leap = 256;

Box2 box_between(Point from, Point to) {
  return Box2::around(std::array{in_space(from), in_space(to)});
}

Vec3 middle_of(const Wall& wall) { return (in_space(wall.from) + in_space(wall.to)) * 0.5; }

}  // namespace

Tour::Tour(const World& world, const SectorFinder& finder, double height, double step)
    : world_(world),
      finder_(finder),
      height_(height),
      // Solids may be bridges, stairs and ladders to anywhere.
      step_(world.solids.empty() ? step : unbounded),
      rooms_(world.sectors.size()),
      has_key_(world.locks.size()),
      locked_(world.locks.size()) {
  for (const Sector& sector : world.sectors) work_left_ += 32 * std::ssize(sector.walls);
  for (std::uint32_t i = 0; i < world.triggers.size(); ++i) add_goal_for(i);
  for (std::uint32_t lock = 0; lock < world.locks.size(); ++lock) {
    for (const std::uint32_t key : world.locks[lock].keys) {
      const std::uint32_t sector = sector_of(key);
      add_goal(
          {no_index, lock, {sector, sector}, Box2::around(world.things[key].at, 0), pickup_range});
    }
  }
  const auto start = std::ranges::find(world.things, Role::player_start, &Thing::role);
  if (start != world.things.end())
    enter(sector_of(static_cast<std::uint32_t>(start - world.things.begin())));
}

std::uint32_t Tour::sector_of(std::uint32_t thing) const {
  const std::vector<std::uint32_t> sectors = finder_.at(in_plan(world_.things[thing].at));
  return sectors.empty() ? no_index : sectors[0];
}

void Tour::add_goal(const Goal& goal) {
  if (goal.sectors[0] == no_index) return;
  for (const std::uint32_t sector : goal.sectors) rooms_[sector].goals.push_back(size32(goals_));
  goals_.push_back(goal);
}

void Tour::add_goal_for(std::uint32_t index) {
  const Trigger& trigger = world_.triggers[index];
  const Box2 place = box_between(trigger.from, trigger.to);
  // A sector that only refers to itself has no walls here, and lies in another.
  const auto drawn = [&](std::uint32_t sector) {
    if (sector != no_index && !world_.sectors[sector].walls.empty()) return sector;
    const std::vector<std::uint32_t> sectors =
        finder_.at(in_plan((in_space(trigger.from) + in_space(trigger.to)) * 0.5));
    return sectors.empty() ? no_index : sectors[0];
  };
  if (trigger.activation == Trigger::Activation::death) {
    const std::uint32_t lair = trigger.bosses.empty() ? no_index : sector_of(trigger.bosses[0]);
    return add_goal({index, no_index, {lair, lair}, place, unbounded});
  }
  const std::uint32_t front = drawn(trigger.front);
  if (trigger.activation == Trigger::Activation::walk) {
    const std::uint32_t back = drawn(trigger.back);
    return add_goal({index, no_index, {front, back == no_index ? front : back}, place});
  }
  const bool is_used = trigger.activation == Trigger::Activation::use;
  add_goal({index, no_index, {front, front}, place, is_used ? use_range : unbounded});
}

void Tour::enter(std::uint32_t sector) {
  if (sector == no_index || std::exchange(rooms_[sector].is_reached, true)) return;
  to_spread_.push_back(sector);
  for (const std::uint32_t goal : rooms_[sector].goals) {
    if (has_reached(goals_[goal].sectors[0]) && has_reached(goals_[goal].sectors[1]))
      meet(goals_[goal]);
  }
}

void Tour::meet(Goal& goal) {
  if (std::exchange(goal.is_met, true)) return;
  if (goal.trigger == no_index) {
    has_key_[goal.lock] = true;
    met_.insert(met_.end(), locked_[goal.lock].begin(), locked_[goal.lock].end());
    return locked_[goal.lock].clear();
  }
  const std::uint32_t lock = world_.triggers[goal.trigger].lock;
  if (lock == no_index || has_key_[lock]) return met_.push_back(goal.trigger);
  locked_[lock].push_back(goal.trigger);
}

void Tour::allow(std::uint32_t sector, bool is_ceiling, double height) {
  Room& room = rooms_[sector];
  if (is_ceiling ? height <= room.ceiling : room.floor.contains(height)) return;
  if (is_ceiling) room.ceiling = height;
  if (!is_ceiling) room.floor = hull(room.floor, {height, height});
  std::uint32_t last = sector;
  if (room.is_reached) to_spread_.push_back(sector);
  for (const Wall& wall : world_.sectors[sector].walls) {
    if (wall.neighbour == no_index || !has_reached(wall.neighbour) || room.is_reached) continue;
    if (std::exchange(last, wall.neighbour) != wall.neighbour) to_spread_.push_back(last);
  }
}

double Tour::opening(std::uint32_t sector, const Wall& wall) const {
  const Vec3 place = middle_of(wall);
  double floor = -unbounded;
  double ceiling = unbounded;
  for (const std::uint32_t side : {sector, wall.neighbour}) {
    const Sector& own = world_.sectors[side];
    floor = std::max(floor, own.floor.plane.at(place) + rooms_[side].floor.least);
    ceiling = std::min(ceiling, own.ceiling.plane.at(place) + rooms_[side].ceiling);
  }
  return ceiling - floor;
}

void Tour::spread_from(std::uint32_t sector) {
  work_left_ -= std::ssize(world_.sectors[sector].walls);
  for (const Wall& wall : world_.sectors[sector].walls) {
    const std::uint32_t beyond = wall.neighbour;
    if (beyond == no_index || wall.blocks || has_reached(beyond)) continue;
    if (opening(sector, wall) < height_) continue;
    const Vec3 place = middle_of(wall);
    const double rise = world_.sectors[beyond].floor.plane.at(place) + rooms_[beyond].floor.least -
                        world_.sectors[sector].floor.plane.at(place) - rooms_[sector].floor.most;
    if (rise <= step_) {
      enter(beyond);
    } else {
      ledges_.push_back({sector, &wall});
    }
  }
}

/// Whether the player has been on a floor so high, in a sector that openings within a box lead to.
bool Tour::has_stand_near(std::uint32_t sector, const Box2& within, double least_floor,
                          double least_opening) {
  rooms_[sector].last_search = ++searches_;
  for (std::vector<std::uint32_t> open{sector}; !open.empty() && !gave_up();) {
    const std::uint32_t here = open.back();
    open.pop_back();
    work_left_ -= std::ssize(world_.sectors[here].walls);
    for (const Wall& wall : world_.sectors[here].walls) {
      if (wall.neighbour == no_index) continue;
      Room& room = rooms_[wall.neighbour];
      if (room.last_search == searches_ || !within.meets(box_between(wall.from, wall.to)) ||
          opening(here, wall) < least_opening) {
        continue;
      }
      const double floor = world_.sectors[wall.neighbour].floor.plane.at(wall.from);
      if (room.is_reached && floor + room.floor.most >= least_floor) return true;
      room.last_search = searches_;
      open.push_back(wall.neighbour);
    }
  }
  return false;
}

bool Tour::stretch() {
  for (Goal& goal : goals_) {
    if (!goal.is_met && goal.range > 0 &&
        has_stand_near(goal.sectors[0], goal.place.grown(goal.range), -unbounded, 1)) {
      meet(goal);
    }
  }
  work_left_ -= std::ssize(goals_);
  return !met_.empty();
}

bool Tour::leap() {
  std::erase_if(ledges_, [&](const Ledge& ledge) { return has_reached(ledge.wall->neighbour); });
  for (const auto& [below, wall] : ledges_) {
    const std::uint32_t above = wall->neighbour;
    const double floor =
        world_.sectors[above].floor.plane.at(wall->from) + rooms_[above].floor.least;
    if (!has_reached(above) &&
        has_stand_near(below, box_between(wall->from, wall->to).grown(longest_leap), floor - step_,
                       height_)) {
      enter(above);
    }
  }
  return !to_spread_.empty();
}

std::optional<std::uint32_t> Tour::next() {
  while (met_.empty()) {
    if (gave_up() || (to_spread_.empty() && !stretch() && !leap())) return std::nullopt;
    if (to_spread_.empty()) continue;
    const std::uint32_t sector = to_spread_.front();
    to_spread_.pop_front();
    spread_from(sector);
  }
  const std::uint32_t index = met_.front();
  met_.pop_front();
  const Trigger& trigger = world_.triggers[index];
  if (trigger.kind == Trigger::Kind::teleport) enter(sector_of(trigger.destination));
  return index;
}

}  // namespace sectorkit::world
