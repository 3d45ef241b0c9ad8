// A door of Quake's goes between two places, and nothing else that moves can be started twice. So a
// floor with more stops becomes a stack of doors, one for each height that it rests at. All but one
// wait below the lowest stop. The trigger of a stop raises its door, and sends down the one that
// was up. Which that is, a counter for each pair of stops finds out.

#include "convert/entities/movers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "convert/brushes/number_text.hpp"
#include "convert/clearance.hpp"

namespace sectorkit::convert {
namespace {

using world::Move;
using world::Mover;

enum DoorFlag : int { starts_at_far_end = 1, is_unlinked = 4, toggles = 32 };

/// After which entities that one firing has set off have all acted.
constexpr double moment = 0.1;

double time_of(const Move& move) { return std::abs(move.to - move.from) / move.speed; }

std::vector<Brush> raised(std::vector<Brush> brushes, double by) {
  for (Brush& brush : brushes) {
    brush.bottom += by;
    brush.top += by;
    for (BrushFace& face : brush.faces) {
      for (Vec3& point : face.points) point.z += by;
    }
  }
  return brushes;
}

Interval<double> heights_of(const std::vector<Brush>& brushes) {
  return {std::ranges::min_element(brushes, {}, &Brush::bottom)->bottom,
          std::ranges::max_element(brushes, {}, &Brush::top)->top};
}

class MoverEntityBuilder {
 public:
  MoverEntityBuilder(Wiring& wiring, const Shell& shell)
      : wiring_(wiring),
        shell_(shell),
        world_(shell.world),
        format_(shell.options.format),
        scale_(shell.options.vertical_scale) {
    std::set<std::uint32_t> seen;
    for (const world::Trigger& trigger : world_.triggers) {
      if (!seen.insert(trigger.action).second) continue;
      for (const world::MoveId id : world_.moves_of(trigger))
        actions_[id].push_back(trigger.action);
    }
  }

  void add(std::uint32_t index, std::vector<Brush> brushes) {
    const Mover& mover = world_.movers[index];
    if (!mover.later.empty()) return add_stack(index, brushes);
    const std::vector<std::size_t>& actions = actions_[{index}];
    // A platform is built at its upper end, and waits at its lower one.
    if (mover.kind == Mover::Kind::lift && mover.travel < 0 &&
        (actions.empty() || mover.sector == no_index)) {
      world::Properties keys{{"classname", "func_plat"},
                             {"height", number_text(-mover.travel * scale_)}};
      return add_moving(std::move(keys), mover.speed, std::move(brushes));
    }
    // An entity has one name, so movers share one where the same triggers start them.
    const bool is_shared = !actions.empty() && !mover.is_endless;
    const std::string name = fmt::format(
        "mover{}", is_shared ? shared_names_.try_emplace(actions, index).first->second : index);
    name_move({index}, name);
    if (actions.empty()) add_approach(mover, names_[{index}], brushes);
    add_door(name, mover, mover.move(0), mover.toggles ? toggles : 0, std::move(brushes));
  }

  [[nodiscard]] MoveNames take_names() { return std::move(names_); }

 private:
  /// A height that a floor rests at.
  struct Stop {
    std::uint32_t move = no_index;  ///< That leads there; none for the first.
    std::uint32_t lift = no_index;  ///< The move that returns there.
    double height = 0;
    double speed = 0;   ///< Of its door.
    int run = 0;        ///< Stops share one while the floor keeps its direction.
    std::string name;   ///< Of its door.
    std::string start;  ///< The name of its move.
  };

  void name_move(world::MoveId id, const std::string& name) {
    const Move move = world_.movers[id.mover].move(id.number);
    names_[id] = move.is_endless ? name + "_start" : name;
    if (!move.is_endless) return;
    const std::string loop = name + "_loop";
    wiring_.counter(names_[id], 1, loop);
    wiring_.relay(loop, name);
    wiring_.relay(loop, loop, duration_of(move) + move.wait + 3 * moment);
  }

  /// Quake gives a door a field of its own only if the door may also join those that it touches.
  void add_approach(const Mover& mover, const std::string& name,
                    const std::vector<Brush>& brushes) {
    geometry::Box2 box;
    for (const Brush& brush : brushes) {
      for (const Vec3 corner : corners_of(brush)) box.add(corner.xy());
    }
    const auto [bottom, top] = heights_of(brushes);
    const bool is_ridden = mover.kind == Mover::Kind::lift;
    const double margin = is_ridden ? -std::min({box.width() / 4, box.height() / 4, 24.0})
                                    : 48 / shell_.options.horizontal_scale;
    const double rest = is_ridden ? duration_of(mover.move(0)) + 1 : 1;
    wiring_.add_volume({{"classname", "trigger_multiple"},
                        {"target", name},
                        {"wait", number_text(std::ceil(rest))}},
                       {box.grown(margin), {bottom - player_height / scale_, top + 8}});
  }

  /// Whether it is a floor that rises so near to its ceiling that the player does not fit.
  [[nodiscard]] bool pins_its_rider(const Mover& mover) const {
    const double rise = mover.range().most;
    if (mover.sector == no_index || mover.moves_ceiling || rise <= 0) return false;
    const world::Sector& sector = world_.sectors[mover.sector];
    return std::ranges::any_of(sector.walls, [&](const world::Wall& wall) {
      const double height = sector.ceiling.plane.at(wall.from) - sector.floor.plane.at(wall.from);
      return (height - rise) * scale_ <= player_height;
    });
  }

  void add_door(const std::string& name, const Mover& mover, const Move& move, int flags,
                std::vector<Brush> brushes) {
    // Quake III takes -1 for no wait at all, and all take 0 for a default.
    const double for_ever = format_ == Format::quake3 ? 1e6 : -1;
    const auto [bottom, top] = heights_of(brushes);
    world::Properties keys{
        {"classname", "func_door"},
        {"targetname", name},
        {"angle", move.to > move.from ? "-1" : "-2"},
        {"lip", wiring_.lip_for((top - bottom) * scale_, std::abs(move.to - move.from) * scale_)},
        {"wait", number_text(move.returns() ? std::max(move.wait, moment) : for_ever)}};
    if (is_quake(format_)) flags |= is_unlinked;
    if (flags != 0) keys.emplace_back("spawnflags", std::to_string(flags));
    // A door that returns turns back when it has struck, so one blow stands for Doom's many.
    if (mover.crushes && move.returns()) keys.emplace_back("dmg", "50");
    // One that stays would hurt in every frame, where Doom's waits. Quake takes 0 for a default,
    // and rounds damage up.
    if (is_quake(format_) && !mover.crushes && !move.returns() && pins_its_rider(mover))
      keys.emplace_back("dmg", "-0.01");
    add_moving(std::move(keys), move.speed, std::move(brushes));
  }

  void add_moving(world::Properties keys, double speed, std::vector<Brush> brushes) {
    keys.emplace_back("speed", number_text(std::max(1.0, speed * scale_)));
    if (is_quake(format_)) keys.emplace_back("sounds", "1");
    wiring_.add_body(std::move(keys), std::move(brushes));
  }

  [[nodiscard]] static std::vector<Stop> stops_of(const Mover& mover, std::uint32_t index) {
    std::vector<Stop> stops{{.speed = mover.speed}};
    bool was_rising = false;
    for (std::uint32_t number = 0; number < mover.move_count(); ++number) {
      const Move move = mover.move(number);
      if (move.returns()) continue;
      const bool rises = move.to > stops.back().height;
      const bool turns = std::exchange(was_rising, rises) != rises;
      stops.push_back({number, no_index, move.to, move.speed, stops.back().run + (turns ? 1 : 0)});
    }
    for (std::size_t i = 0; i < stops.size(); ++i) {
      stops[i].name = fmt::format("mover{}_{}", index, i);
      stops[i].start = fmt::format("move{}_{}", index, stops[i].move);
      for (std::uint32_t number = 0; number < mover.move_count(); ++number) {
        const Move move = mover.move(number);
        if (!move.returns() || move.from != stops[i].height) continue;
        stops[i].lift = number;
        stops[i].speed = move.speed;
      }
    }
    return stops;
  }

  void add_stack(std::uint32_t index, const std::vector<Brush>& brushes) {
    const Mover& mover = world_.movers[index];
    const std::vector<Stop> stops = stops_of(mover, index);
    const double parked = mover.range().least - 2;
    for (std::uint32_t number = 0; number < mover.move_count(); ++number)
      name_move({index, number}, fmt::format("move{}_{}", index, number));

    const Stop& first = stops[0];
    const Move own = first.lift == no_index ? Move{0, parked, first.speed} : mover.move(first.lift);
    add_door(first.name, mover, own, 0, brushes);
    wiring_.counter(first.name + "_leave", 1, first.name + "_left");
    if (own.to < 0) wiring_.relay(first.name + "_left", first.name);
    if (first.lift != no_index) {
      wiring_.relay(fmt::format("move{}_{}", index, first.lift), first.name);
      wiring_.remover(first.name + "_left", first.name, own.to < 0 ? time_of(own) + moment : 0);
    }
    for (std::size_t i = 1; i < stops.size(); ++i) {
      add_stop(index, stops[i], parked, brushes);
      for (std::size_t other = 0; other < stops.size(); ++other) {
        if (other != i) add_handover(stops[other], stops[i], parked);
      }
    }
  }

  void add_stop(std::uint32_t index, const Stop& stop, double parked,
                const std::vector<Brush>& brushes) {
    const Mover& mover = world_.movers[index];
    const auto add_slab = [&](const std::string& name, double height) {
      // Built where it is seen, so that it is lit.
      add_door(name, mover, {height, parked, stop.speed}, starts_at_far_end | toggles,
               raised(brushes, height));
      wiring_.relay(stop.name + "_entered", name);
      wiring_.relay(stop.name + "_left", name);
    };
    add_slab(stop.name, stop.height);
    int firings = 1;
    for (std::uint32_t earlier = 0; earlier < stop.move; ++earlier) {
      if (!mover.move(earlier).returns() &&
          actions_[{index, earlier}] == actions_[{index, stop.move}])
        ++firings;
    }
    wiring_.counter(stop.start, firings, stop.name + "_entered");
    wiring_.counter(stop.name + "_leave", 1, stop.name + "_left");
    if (stop.lift == no_index) return;

    const Move lift = mover.move(stop.lift);
    if (lift.to > mover.range().least && lift.to < lift.from)
      add_slab(stop.name + "_rest", lift.to);
    // A ride toggles the door twice. Until the stop is entered, a double of the ride undoes that.
    for (const std::string& ride : {stop.name + "_ride", stop.name + "_double"}) {
      wiring_.relay(fmt::format("move{}_{}", index, stop.lift), ride);
      wiring_.relay(ride, stop.name);
      wiring_.relay(ride, stop.name, time_of(lift) + lift.wait);
    }
    wiring_.remover(stop.name + "_entered", stop.name + "_double");
    wiring_.remover(stop.name + "_left", stop.name + "_ride");
  }

  /// Has the floor leave one stop when it enters another.
  void add_handover(const Stop& from, const Stop& to, double parked) {
    // The old door stays for as long as the new one needs to take over.
    const double delay = (std::min(from.height, to.height) - parked) / to.speed -
                         std::max(0.0, from.height - to.height) / from.speed;
    if (from.move == no_index)
      return wiring_.relay(to.name + "_entered", from.name + "_leave", delay);
    if (from.run == to.run && from.move > to.move) {
      // The floor has gone past it.
      return wiring_.remover(from.name + "_entered", to.start);
    }
    const std::string pair = fmt::format("{}_to_{}", from.name, to.move);
    wiring_.counter(pair, 2, from.name + "_leave", delay);
    wiring_.relay(from.name + "_entered", pair);
    wiring_.relay(to.name + "_entered", pair);
    wiring_.remover(to.name + "_entered", pair, moment);
  }

  Wiring& wiring_;
  const Shell& shell_;
  const world::World& world_;
  Format format_;
  double scale_;
  std::map<world::MoveId, std::vector<std::size_t>> actions_;  ///< Those that start each move.
  std::map<std::vector<std::size_t>, std::uint32_t> shared_names_;
  MoveNames names_;
};

}  // namespace

double duration_of(const Move& move) {
  return move.returns() ? 2 * time_of(move) + move.wait : time_of(move);
}

MoveNames add_mover_entities(Wiring& wiring, const Shell& shell,
                             std::vector<std::vector<Brush>> brushes) {
  MoverEntityBuilder builder(wiring, shell);
  for (std::uint32_t i = 0; i < brushes.size(); ++i) {
    if (!brushes[i].empty()) builder.add(i, std::move(brushes[i]));
  }
  return builder.take_names();
}

}  // namespace sectorkit::convert
