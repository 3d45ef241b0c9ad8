// How each kind of action starts. The passing of time is in simulation.cpp.

#include <algorithm>

#include "base/text.hpp"
#include "play/simulation/simulation.hpp"

namespace sectorkit::play {
namespace {

using SkipReason = Firing::SkipReason;

/// The plane of a neighbour that must be at a changer's goal for it to be the model.
Plane model_plane(const Action& action, Plane plane) {
  const Height height = move_of(action, plane).to.height;
  if (height == Height::lowest_ceiling || height == Height::ceiling) return Plane::ceiling;
  return height == Height::highest_floor || height == Height::floor ? Plane::floor : plane;
}

}  // namespace

bool Simulation::is_busy(std::uint32_t sector, Plane plane) const {
  const bool has_two_movers = engine() != Engine::vanilla;
  return has_two_movers ? busy_[sector][static_cast<int>(plane)] > 0 : is_moving(sector);
}

void Simulation::start_action(const Trigger& trigger, Firing& firing) {
  const Action& action = trigger.action;
  // Hexen's format can give a move no speed, and the plane then never moves.
  const bool is_stuck = action.moves() && action.floor.speed + action.ceiling.speed <= 0 &&
                        action.floor.to.height != Height::anywhere;
  if (action.needs > engine() || is_stuck) return;
  redirect(trigger, firing);
  if (action.kind == Kind::stairs) return start_stairs(trigger, firing);
  if (action.kind == Kind::elevator) return start_elevators(trigger, firing);
  if (action.kind == Kind::donut) return start_donuts(trigger, firing);
  if (action.kind == Kind::change) return change_flats(trigger, firing);
  if (action.kind == Kind::light) return change_lights(trigger, firing);
  if (action.ceiling) start_planes(trigger, Plane::ceiling, firing);
  if (action.floor && action.floor_part != FloorPart::always && engine() != Engine::zdoom) {
    if (action.floor_part == FloorPart::if_no_ceiling_starts && firing.motions.empty()) {
      start_planes(trigger, Plane::floor, firing);
    }
  } else if (action.floor && !action.ceiling) {
    start_planes(trigger, Plane::floor, firing);
  }
}

void Simulation::redirect(const Trigger& trigger, Firing& firing) {
  const Action& action = trigger.action;
  const bool stops = action.kind == Kind::stop_lift || action.kind == Kind::stop_ceiling;
  const bool resumes = action.cycle == Cycle::perpetual || action.cycle == Cycle::toggles;
  const bool reverses = action.kind == Kind::door && action.manual && action.repeats &&
                        !action.generalized && !machinery_->level().has_hexen_specials();
  if (!stops && !resumes && !reverses) return;
  const bool on_lifts = action.kind == Kind::stop_lift || action.kind == Kind::lift;
  for (Mover& mover : movers_) {
    const Kind kind = mover.action->kind;
    if (reverses && kind == Kind::door && mover.motion.plane == Plane::ceiling &&
        mover.motion.sector == trigger.back && !mover.is_timed) {
      const bool closes =
          mover.countdown == 0 && (mover.motion.direction < 0) != mover.is_returning;
      if (mover.motion.direction < 0 && !mover.motion.back) {
        mover.motion.back =
            search().height_of(action.ceiling.to, trigger, trigger.back, Plane::ceiling);
      }
      mover.is_returning = closes == (mover.motion.direction < 0);
      mover.countdown = 0;
      ++firing.redirected;
    }
    const bool is_meant =
        mover.action->tag == action.tag &&
        (on_lifts ? kind == Kind::lift : kind == Kind::crusher || kind == Kind::ceiling);
    if (is_meant && (mover.is_stopped ? resumes : stops)) {
      mover.is_stopped = stops;
      ++firing.redirected;
    }
  }
}

void Simulation::start(const Action& action, Motion motion, Firing& firing) {
  motion.from = sectors_[motion.sector].height(motion.plane);
  if (motion.direction == 0) motion.direction = motion.to > motion.from ? 1 : -1;

  firing.motions.push_back(motion);
  const bool rises =
      toss_ == Toss::up && action.kind == Kind::lift && action.cycle == Cycle::perpetual;
  movers_.push_back({.motion = motion, .action = &action, .is_returning = rises});
  ++busy_[motion.sector][static_cast<int>(motion.plane)];
}

void Simulation::change_flat(const Action& action, FlatChange change, Firing& firing) {
  if (change.model == no_index)
    return firing.skips.push_back({change.sector, SkipReason::no_model});
  const SectorState& model = sectors_[change.model];
  change.flat = model.flat(change.plane);
  if (action.change == Change::flat_and_zero) change.special = 0;
  if (action.change == Change::flat_and_special) change.special = model.special;
  firing.flat_changes.push_back(change);
  if (action.changes_on_arrival) {
    movers_.back().on_arrival = change;
  } else {
    apply(change);
  }
}

/// From the line's front sector, or from a neighbour at `height`.
void Simulation::take_flat(const Trigger& trigger, FlatChange change, double height,
                           Firing& firing) {
  const Action& action = trigger.action;
  change.model = trigger.front;
  if (action.model == ChangeModel::neighbour) {
    const SurroundingSearch::ModelSearch found =
        search().model_at(change.sector, model_plane(action, change.plane), height);
    if (found.is_missed)
      return firing.skips.push_back({change.sector, SkipReason::missed_model, found.model});
    change.model = found.model;
  }
  change_flat(action, change, firing);
}

void Simulation::start_planes(const Trigger& trigger, Plane plane, Firing& firing) {
  const Action& action = trigger.action;
  const Move& move = move_of(action, plane);
  const bool with_floor = plane == Plane::ceiling && action.floor &&
                          (action.floor_part == FloorPart::always || engine() == Engine::zdoom);
  for (const std::uint32_t sector : machinery_->sectors_of(trigger)) {
    if (is_busy(sector, plane)) {
      firing.skips.push_back({sector, SkipReason::busy});
      continue;
    }
    const auto find = [&](Goal goal, Plane of) {
      return search().height_of(goal, trigger, sector, of);
    };
    const double floor_goal = find(action.floor.to, Plane::floor).value_or(sectors_[sector].floor);
    const std::optional<double> goal = find(move.to, plane);
    if (!goal) {
      firing.skips.push_back({sector, SkipReason::unknown_height});
      continue;
    }
    const bool floor_is_free = busy_[sector][0] == 0;
    start(action,
          {.sector = sector,
           .plane = plane,
           .to = *goal,
           .back = find(move.back, plane),
           .direction = move.direction,
           .speed = move.speed},
          firing);
    if (action.change != Change::none) take_flat(trigger, {sector, plane}, *goal, firing);
    if (with_floor && floor_is_free) {
      start(action,
            {.sector = sector,
             .to = floor_goal,
             .direction = action.floor.direction,
             .speed = action.floor.speed},
            firing);
    }
  }
}

void Simulation::start_elevators(const Trigger& trigger, Firing& firing) {
  const Action& action = trigger.action;
  for (const std::uint32_t sector : machinery_->sectors_of(trigger)) {
    if (is_moving(sector)) {
      firing.skips.push_back({sector, SkipReason::busy});
      continue;
    }
    const SectorState& own = sectors_[sector];
    const double rise =
        search().height_of(action.floor.to, trigger, sector, Plane::floor).value_or(own.floor) -
        own.floor;
    const int direction = action.floor.direction != 0 ? action.floor.direction : rise > 0 ? 1 : -1;
    // The plane that closes the gap goes first, so in a closed sector the ride ends at once.
    const Plane first = direction > 0 ? Plane::floor : Plane::ceiling;
    for (const Plane plane : {first, direction > 0 ? Plane::ceiling : Plane::floor}) {
      start(action,
            {.sector = sector,
             .plane = plane,
             .to = own.height(plane) + rise,
             .direction = direction,
             .speed = action.floor.speed},
            firing);
    }
    movers_.back().trails = true;
  }
}

std::uint32_t Simulation::next_step(const Action& action, std::uint32_t sector,
                                    std::string_view flat, int& skipped) const {
  for (const Border& border : machinery_->borders(sector)) {
    if (border.other == no_index || !border.is_front || !(border.is_flagged || action.generalized))
      continue;
    if (action.chain == Chain::same_flat && !same_name(sectors_[border.other].floor_flat, flat))
      continue;
    if (!is_busy(border.other, Plane::floor)) return border.other;
    ++skipped;
  }
  return no_index;
}

void Simulation::start_stairs(const Trigger& trigger, Firing& firing) {
  const Action& action = trigger.action;
  const int sign = flipped_[number_of(trigger)] ? -1 : 1;
  const int rise = sign * action.floor.to.offset;
  const bool counts_busy =
      !action.generalized && (engine() == Engine::vanilla || engine() == Engine::mbf);
  const auto add = [&](std::uint32_t sector, double height, Motion::Role role) {
    start(action,
          {.sector = sector,
           .role = role,
           .to = height,
           .direction = sign * action.floor.direction,
           .speed = action.floor.speed},
          firing);
  };
  std::uint32_t resume = 0;
  for (const std::uint32_t first : machinery_->sectors_of(trigger)) {
    if (first < resume) continue;
    if (is_busy(first, Plane::floor)) {
      firing.skips.push_back({first, SkipReason::busy});
      continue;
    }
    const std::string_view flat = sectors_[first].floor_flat;
    add(first, sectors_[first].floor + rise, Motion::Role::tagged);
    for (std::size_t i = firing.motions.size() - 1; i < firing.motions.size(); ++i) {
      const Motion step = firing.motions[i];
      if (action.chain != Chain::by_special) {
        int skipped = 0;
        const std::uint32_t next = next_step(action, step.sector, flat, skipped);
        if (next != no_index)
          add(next, step.to + rise * (counts_busy ? skipped + 1 : 1), Motion::Role::step);
        continue;
      }
      const int wanted = step.sector != first && sectors_[step.sector].special == 26 ? 27 : 26;
      for (const Border& border : machinery_->borders(step.sector)) {
        if (border.other != no_index && border.is_flagged &&
            sectors_[border.other].special == wanted && !is_busy(border.other, Plane::floor) &&
            same_name(sectors_[border.other].floor_flat, flat)) {
          add(border.other, step.to + rise, Motion::Role::step);
        }
      }
    }
    // The original engine looks for the next tagged sector after the last step's number.
    if (engine() == Engine::vanilla && action.chain != Chain::by_special)
      resume = firing.motions.back().sector;
  }
}

void Simulation::start_donuts(const Trigger& trigger, Firing& firing) {
  const Action& action = trigger.action;
  const bool is_vanilla = engine() == Engine::vanilla;
  for (const std::uint32_t pillar : machinery_->sectors_of(trigger)) {
    const std::span<const Border> borders = machinery_->borders(pillar);
    const std::uint32_t ring = borders.empty() ? no_index : search().neighbour(pillar, borders[0]);
    if (ring == no_index) {
      firing.skips.push_back({pillar, SkipReason::no_ring});
      continue;
    }
    if (is_busy(pillar, Plane::floor) || (!is_vanilla && is_busy(ring, Plane::floor))) {
      firing.skips.push_back({pillar, SkipReason::busy});
      continue;
    }
    const auto back_of = [&](const Border& border) {
      return border.is_front ? border.other : ring;
    };
    const std::span<const Border> rim = machinery_->borders(ring);
    const auto exit = std::ranges::find_if(rim, [&](const Border& border) {
      return back_of(border) != pillar && (is_vanilla || back_of(border) != no_index);
    });
    const std::uint32_t model = exit == rim.end() ? no_index : back_of(*exit);
    if (model == no_index) firing.skips.push_back({pillar, SkipReason::no_donut_model});
    if (exit == rim.end()) continue;
    // Without a model the original engine reads address 0, for which Chocolate Doom gives 0.
    Motion motion{.sector = pillar,
                  .to = model == no_index ? 0 : sectors_[model].floor,
                  .direction = -1,
                  .speed = action.floor.speed,
                  .model = model};
    start(action, motion, firing);
    motion.sector = ring;
    motion.role = Motion::Role::ring;
    motion.direction = 1;
    start(action, motion, firing);
    if (model != no_index) change_flat(action, {ring, Plane::floor, model}, firing);
  }
}

void Simulation::change_flats(const Trigger& trigger, Firing& firing) {
  for (const std::uint32_t sector : machinery_->sectors_of(trigger)) {
    take_flat(trigger, {sector, Plane::floor}, sectors_[sector].floor, firing);
  }
}

void Simulation::change_lights(const Trigger& trigger, Firing& firing) {
  const Action& action = trigger.action;
  int brightest = 0;
  std::uint32_t model = no_index;
  for (const std::uint32_t sector : machinery_->sectors_of(trigger)) {
    int& light = sectors_[sector].light;
    const int before = light;
    if (action.light == Light::value) light = std::max(0, action.light_value);
    if (action.light == Light::raise) light = std::clamp(light + action.light_value, 0, 255);
    if (action.light == Light::darkest)
      light = std::min(light, search().extreme_light(-1, sector).value_or(light));
    if (action.light == Light::brightest) {
      // The original engine keeps the first sector's answer for all.
      if (brightest == 0 && engine() == Engine::vanilla) model = sector;
      if (brightest == 0 || engine() != Engine::vanilla)
        brightest = search().extreme_light(1, sector).value_or(0);
      light = brightest;
    }
    firing.relights.push_back({sector, before, light, model});
  }
}

}  // namespace sectorkit::play
