#include "play/simulation/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "sectorkit/error.hpp"

namespace sectorkit::play {
namespace {

SectorState stored_state(const doom::Sector& sector) {
  return {static_cast<double>(sector.floor),
          static_cast<double>(sector.ceiling),
          sector.floor_flat,
          sector.ceiling_flat,
          sector.special,
          sector.light};
}

bool will_end(const Simulation::Mover& mover) {
  return !mover.is_stopped && !mover.is_timed && mover.action->cycle != Cycle::perpetual;
}

}  // namespace

Simulation::Simulation(const Machinery& machinery, Toss toss)
    : machinery_(&machinery),
      toss_(toss),
      busy_(machinery.level().sectors.size()),
      spent_(machinery.triggers().size()),
      flipped_(spent_) {
  sectors_.reserve(busy_.size());
  for (const doom::Sector& sector : machinery.level().sectors)
    sectors_.push_back(stored_state(sector));
  for (const Trigger& trigger : machinery.triggers()) {
    if (trigger.source != Trigger::Source::timer || fire(trigger).motions.empty()) continue;
    movers_.back().is_timed = true;
    movers_.back().countdown = trigger.delay;
  }
}

Firing Simulation::fire(const Trigger& trigger) {
  if (is_spent(trigger)) return {.was_spent = true};
  Firing firing;
  start_action(trigger, firing);
  const Action& action = trigger.action;
  const bool started = !firing.motions.empty() || firing.redirected != 0;
  // Boom's own lines, and all switches, last until they have done something.
  const bool lasts =
      action.moves() && !started &&
      (engine() != Engine::vanilla || (action.activation == Activation::use && !action.manual));
  if (!action.repeats && !lasts) spent_[number_of(trigger)] = true;
  if (action.generalized && action.kind == Kind::stairs && started)
    flipped_[number_of(trigger)].flip();
  return firing;
}

Firing Simulation::preview(const Trigger& trigger) {
  // Timed doors stand aside: in time they all end, and let other actions in.
  all_idle_.resize(busy_.size());
  busy_.swap(all_idle_);
  std::vector<Mover> timed = std::exchange(movers_, {});
  Firing firing;
  start_action(trigger, firing);
  for (Mover& mover : movers_) finish(mover);
  movers_ = std::move(timed);
  busy_.swap(all_idle_);
  const auto restore = [&](std::uint32_t sector) {
    sectors_[sector] = stored_state(machinery_->level().sectors[sector]);
  };
  for (const FlatChange& change : firing.flat_changes) restore(change.sector);
  for (const Firing::LightChange& light_change : firing.relights) restore(light_change.sector);
  return firing;
}

void Simulation::apply(const FlatChange& change) {
  SectorState& sector = sectors_[change.sector];
  (change.plane == Plane::floor ? sector.floor_flat : sector.ceiling_flat) = change.flat;
  sector.special = change.special.value_or(sector.special);
}

void Simulation::finish(Mover& mover) {
  if (!std::exchange(mover.is_done, true))
    --busy_[mover.motion.sector][static_cast<int>(mover.motion.plane)];
}

void Simulation::advance(Mover& mover) {
  if (mover.is_stopped || (holds_endless_ && mover.is_endless())) return;
  if (mover.countdown > 0) {
    --mover.countdown;
    return;
  }
  mover.is_timed = false;
  const Motion& motion = mover.motion;
  const Action& action = *mover.action;
  SectorState& sector = sectors_[motion.sector];
  const bool is_floor = motion.plane == Plane::floor;
  double& height = is_floor ? sector.floor : sector.ceiling;
  const int direction = mover.is_returning ? -motion.direction : motion.direction;
  double goal = mover.is_returning ? motion.back.value_or(motion.from) : motion.to;
  if (action.kind == Kind::door && !is_floor && direction < 0) goal = sector.floor;
  if (engine() != Engine::vanilla) {
    if (is_floor && direction > 0) goal = std::min(goal, sector.ceiling);
    if (!is_floor && direction < 0) goal = std::max(goal, sector.floor);
  }
  if ((goal - height) * direction >= motion.speed) {
    height += motion.speed * direction;
    return;
  }

  height = goal;
  if (mover.on_arrival) apply(*mover.on_arrival);
  if (!motion.back || (action.cycle == Cycle::returns && mover.is_returning)) return finish(mover);
  mover.is_returning = !mover.is_returning;
  mover.countdown = action.wait;
  mover.is_stopped = action.cycle == Cycle::toggles;
}

void Simulation::run(int tics) {
  tic_ += tics;
  for (; tics > 0 && !movers_.empty(); --tics) {
    for (std::size_t i = 0; i < movers_.size(); ++i) {
      advance(movers_[i]);
      if (movers_[i].trails && movers_[i - 1].is_done) finish(movers_[i]);
    }
    std::erase_if(movers_, [](const Mover& mover) { return mover.is_done; });
  }
}

void Simulation::settle() {
  while (std::ranges::any_of(movers_, will_end)) run(1);
}

void Simulation::finish_at_once() {
  while (std::ranges::any_of(movers_, will_end)) {
    for (Mover& mover : movers_) {
      if (!will_end(mover)) continue;
      mover.motion.speed = std::numeric_limits<double>::infinity();
      mover.countdown = 0;
    }
    run(1);
  }
}

bool Simulation::is_at_rest() const {
  return std::ranges::all_of(
      movers_, [](const Mover& mover) { return mover.is_stopped || mover.is_endless(); });
}

bool Simulation::operator==(const Simulation& other) const {
  return toss_ == other.toss_ && holds_endless_ == other.holds_endless_ && spent_ == other.spent_ &&
         flipped_ == other.flipped_ && movers_ == other.movers_ && sectors_ == other.sectors_;
}

std::uint64_t Simulation::hash() const {
  std::uint64_t hash = movers_.size();
  const auto mix = [&](double value) {
    hash =
        (hash ^ static_cast<std::uint64_t>(static_cast<std::int64_t>(value * 8))) * 0x100'0000'01b3;
  };
  for (const SectorState& sector : sectors_) {
    mix(sector.floor);
    mix(sector.ceiling);
  }
  for (const bool is_used : spent_) mix(is_used ? 1 : 0);
  return hash;
}

std::vector<Firing> Simulation::play(std::span<const int> lines, std::optional<int> tics) {
  const doom::Level& level = machinery_->level();
  std::vector<Firing> firings;
  for (const int line : lines) {
    settle();
    firings.push_back(fire(machinery_->expect_trigger(line)));
    for (const Firing::Skip& skip : firings.back().skips) {
      if (skip.reason != Firing::SkipReason::unknown_height) continue;
      const Action& action = machinery_->expect_trigger(line).action;
      const bool by_texture = action.floor.to.height == Height::by_texture ||
                              action.ceiling.to.height == Height::by_texture;
      throw InputError(
          level.source.where,
          fmt::format("linedef {} moves sector {} {}", line, skip.sector,
                      by_texture
                          ? "by a texture's height; also name the WAD that defines its textures"
                          : "in a way that is not simulated"));
    }
  }
  if (tics) {
    run(*tics);
  } else {
    settle();
  }
  return firings;
}

doom::Level Simulation::snapshot() const {
  doom::Level level = machinery_->level();
  for (std::size_t i = 0; i < sectors_.size(); ++i) {
    doom::Sector& sector = level.sectors[i];
    sector.floor = static_cast<int>(std::lround(sectors_[i].floor));
    sector.ceiling = static_cast<int>(std::lround(sectors_[i].ceiling));
    sector.floor_flat = sectors_[i].floor_flat;
    sector.ceiling_flat = sectors_[i].ceiling_flat;
    sector.special = sectors_[i].special;
    sector.light = sectors_[i].light;
  }
  return level;
}

}  // namespace sectorkit::play
