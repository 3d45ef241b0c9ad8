#include "world/wiring.hpp"

#include <algorithm>
#include <set>

#include "world/sector_finder.hpp"

namespace sectorkit::world {
namespace {

/// A sector that is lower than this stops a player.
constexpr double shut_height = 56;
constexpr double instant_speed = 2000;
constexpr double lift_wait = 3;
/// Real levels have a few thousand links from a trigger to a sector. Further ones are left out.
constexpr std::size_t max_links = 1'000'000;

/// From floor to ceiling, at its corners.
Interval<double> heights_of(const Sector& sector) {
  Interval<double> heights{unbounded, -unbounded};
  for (const Wall& wall : sector.walls) {
    const double height = sector.ceiling.plane.at(wall.from) - sector.floor.plane.at(wall.from);
    heights = hull(heights, {height, height});
  }
  return heights;
}

}  // namespace

Wiring::Wiring(World& world, std::span<const Motion> motions) : world_(world) {
  std::set<std::pair<std::uint32_t, bool>> planes;
  std::map<std::uint32_t, double> floor_shifts;
  for (Motion motion : motions) {
    const Sector& sector = world.sectors[motion.sector];
    if (sector.walls.empty() || !planes.emplace(motion.sector, motion.is_ceiling).second) continue;
    if (motion.is_car) shift(motion.sector, true, std::max(motion.from, motion.to));
    // A plane stops at the other one.
    const double room = std::max(heights_of(sector).least, 0.0);
    const double start =
        motion.is_ceiling ? std::max(motion.from, -room) : std::min(motion.from, room);
    shift(motion.sector, motion.is_ceiling, start);
    if (!motion.is_ceiling && start != 0) floor_shifts[motion.sector] = start;
    motion.to = motion.to == motion.from ? 0 : motion.to - start;
    motion.from = 0;
    motions_.push_back(motion);
  }
  if (floor_shifts.empty()) return;
  const SectorFinder finder(world);
  for (Thing& thing : world.things) {
    for (const std::uint32_t sector : finder.at(in_plan(thing.at))) {
      const auto moved = floor_shifts.find(sector);
      if (moved == floor_shifts.end()) continue;
      const double floor = world.sectors[sector].floor.plane.at(thing.at);
      if (std::abs(thing.at.z + moved->second - floor) < 1) thing.at.z = floor;
    }
  }
}

/// The steps around a plane take their textures along.
void Wiring::shift(std::uint32_t index, bool is_ceiling, double by) {
  if (by == 0) return;
  Sector& sector = world_.sectors[index];
  (is_ceiling ? sector.ceiling : sector.floor).plane.height += by;
  std::set<std::uint32_t> neighbours;
  for (const Wall& wall : sector.walls) neighbours.insert(wall.neighbour);
  neighbours.erase(no_index);
  for (const std::uint32_t neighbour : neighbours) {
    for (Wall& wall : world_.sectors[neighbour].walls) {
      if (wall.neighbour != index) continue;
      Mapping& mapping = (is_ceiling ? wall.upper : wall.lower).mapping;
      mapping.u_offset -= mapping.u_axis.z * by;
      mapping.v_offset -= mapping.v_axis.z * by;
    }
  }
}

Trigger Wiring::trigger_at(std::uint32_t sector, geometry::Segment line) const {
  const Sector& front = world_.sectors[sector];
  return {.from = line.from,
          .to = line.to,
          .bottom = std::floor(front.floor.plane.at(line.from)),
          .top = std::ceil(front.ceiling.plane.at(line.from)),
          .front = sector};
}

std::vector<Trigger> Wiring::triggers_around(std::uint32_t sector) const {
  std::vector<Trigger> triggers;
  for (const Wall& wall : world_.sectors[sector].walls) {
    if (wall.neighbour == no_index) continue;
    triggers.push_back(trigger_at(wall.neighbour, {wall.to, wall.from}));
    Trigger& trigger = triggers.back();
    const Trigger inside = trigger_at(sector, {wall.from, wall.to});
    trigger.back = sector;
    trigger.bottom = std::min(trigger.bottom, inside.bottom);
    trigger.top = std::max(trigger.top, inside.top);
  }
  return triggers;
}

void Wiring::add_switch(std::uint32_t channel, std::uint32_t sector, geometry::Segment line,
                        Trigger::Activation activation, bool repeats) {
  if (sector >= world_.sectors.size() || line.from == line.to) return;
  Trigger trigger = trigger_at(sector, line);
  trigger.activation = activation;
  trigger.repeats = repeats;
  const std::vector<Wall>& walls = world_.sectors[sector].walls;
  const auto wall = std::ranges::find_if(
      walls, [&](const Wall& each) { return each.from == line.from && each.to == line.to; });
  if (wall != walls.end()) trigger.back = wall->neighbour;
  senders_[channel].push_back(std::move(trigger));
}

void Wiring::add_plate(std::uint32_t channel, std::uint32_t sector, bool repeats) {
  if (sector >= world_.sectors.size()) return;
  for (Trigger& trigger : triggers_around(sector)) {
    trigger.repeats = repeats;
    senders_[channel].push_back(std::move(trigger));
  }
}

std::vector<std::uint32_t> Wiring::sectors_on(std::uint32_t channel) const {
  std::set<std::uint32_t> reached{channel};
  for (std::vector<std::uint32_t> open{channel}; !open.empty();) {
    const auto [first, last] = relays_.equal_range(open.back());
    open.pop_back();
    for (auto relay = first; relay != last; ++relay) {
      if (reached.insert(relay->second).second) open.push_back(relay->second);
    }
  }
  return {reached.begin(), reached.lower_bound(size32(world_.sectors))};
}

std::optional<Mover> Wiring::mover_of(const Motion& motion, bool is_signalled) const {
  if (std::abs(motion.to) < 1) return std::nullopt;
  const double height = heights_of(world_.sectors[motion.sector]).most;
  const double gain = motion.is_ceiling ? motion.to : -motion.to;
  Mover mover{.sector = motion.sector,
              .moves_ceiling = motion.is_ceiling,
              .travel = motion.to,
              .speed = motion.speed > 0 ? std::min(motion.speed, instant_speed) : instant_speed,
              .wait = motion.wait};
  if (gain > 0 && height < shut_height) return mover;
  if (motion.is_ceiling) return gain > 0 && is_signalled ? std::optional(mover) : std::nullopt;
  if (height + gain < 1) return std::nullopt;
  if (motion.works_by_hand) {
    mover.kind = Mover::Kind::lift;
    if (mover.wait < 0) mover.wait = lift_wait;
    return mover;
  }
  mover.toggles = motion.toggles && motion.wait < 0;
  return is_signalled ? std::optional(mover) : std::nullopt;
}

void Wiring::finish() && {
  std::map<std::uint32_t, std::vector<std::uint32_t>> listeners;  // By channel.
  std::vector<bool> is_signalled(world_.sectors.size());
  std::size_t links = 0;
  for (const auto& [channel, triggers] : senders_) {
    std::vector<std::uint32_t> sectors = sectors_on(channel);
    if ((links += sectors.size()) > max_links) {
      world_.notices.emplace_back(
          "its switches have over a million links to sectors, and the rest are left out");
      break;
    }
    for (const std::uint32_t sector : sectors) is_signalled[sector] = true;
    listeners[channel] = std::move(sectors);
  }

  std::vector<Action> waiting(world_.sectors.size());  // Movers that need triggers.
  std::set<std::uint32_t> by_hand_too;
  for (const Motion& motion : motions_) {
    const std::optional<Mover> mover = mover_of(motion, is_signalled[motion.sector]);
    if (!mover) continue;
    if (mover->kind == Mover::Kind::door && is_signalled[motion.sector]) {
      waiting[motion.sector].push_back({size32(world_.movers)});
      if (motion.works_by_hand) by_hand_too.insert(motion.sector);
    }
    world_.movers.push_back(*mover);
  }

  const auto connect = [&](std::span<const std::uint32_t> sectors, std::vector<Trigger> triggers) {
    Action action;
    for (const std::uint32_t sector : sectors)
      std::ranges::copy(waiting[sector], std::back_inserter(action));
    if (action.empty()) return;
    std::ranges::sort(action);
    for (Trigger& trigger : triggers) trigger.action = size32(world_.actions);
    world_.actions.push_back(std::move(action));
    std::ranges::move(triggers, std::back_inserter(world_.triggers));
  };
  for (const auto& [channel, sectors] : listeners) connect(sectors, std::move(senders_[channel]));
  for (const std::uint32_t sector : by_hand_too) {
    std::vector<Trigger> triggers = triggers_around(sector);
    for (Trigger& trigger : triggers) trigger.activation = Trigger::Activation::use;
    connect(std::span(&sector, 1), std::move(triggers));
  }
}

}  // namespace sectorkit::world
