#include "project/doom_play.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/number.hpp"
#include "base/text.hpp"
#include "geometry/heading.hpp"
#include "play/simulation/simulation.hpp"
#include "play/specials/teleports.hpp"
#include "world/sector_finder.hpp"

namespace sectorkit::project {
namespace {

using play::Kind;
using world::Trigger;
using world::Vec3;

constexpr double tics_per_second = 35;
constexpr double top_speed = 2000;

std::string level_after(const std::string& name, bool by_secret_exit) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const int number = leading_number<int>(name.substr(digits)).value_or(0);
  if (matches_mask(name, "E?M?") && name[1] >= '1' && name[1] <= '8') {
    constexpr std::array after_secret{4, 6, 7, 3, 4, 4, 4, 4};
    if (number == 8 && !by_secret_exit) return fmt::format("E{}M1", name[1] - '0' + 1);
    return fmt::format("E{}M{}", name[1],
                       by_secret_exit ? 9
                       : number == 9  ? after_secret[name[1] - '1']
                                      : number + 1);
  }
  if (matches_mask(name, "MAP??") && (by_secret_exit || number == 31 || number == 32)) {
    return !by_secret_exit ? "MAP16" : number == 31 ? "MAP32" : "MAP31";
  }
  return fmt::format("{}{:0{}}", name.substr(0, digits), number + std::int64_t{1},
                     name.size() - digits);
}

class PlayBuilder {
 public:
  PlayBuilder(world::World& world, const play::Machinery& machinery,
              const risen3d::Model& structures)
      : world_(world),
        machinery_(machinery),
        structures_(structures),
        level_(machinery.level()),
        simulation_(machinery),
        teleports_(machinery),
        finder_(world) {}

  void build() {
    // A plane gets one move, and doors and lifts have the first claim.
    for (const bool is_main : {true, false}) {
      for (const play::Trigger& trigger : machinery_.triggers()) {
        const Kind kind = trigger.action.kind;
        if (trigger.action.moves() && !trigger.is_dormant && kind != Kind::crusher &&
            is_main == (kind == Kind::door || kind == Kind::lift)) {
          add_moves(trigger);
        }
      }
    }
    // A door that only opens by hand needs no trigger.
    for (Trigger& trigger : by_hand_) {
      std::erase_if(trigger.movers, [&](std::uint32_t mover) { return !is_remote_[mover]; });
      if (!trigger.movers.empty()) world_.triggers.push_back(std::move(trigger));
    }
    for (const play::Trigger& trigger : machinery_.triggers()) {
      if (trigger.source != play::Trigger::Source::line) continue;
      if (trigger.action.kind == Kind::teleport) add_teleporter(trigger);
      if (trigger.action.kind == Kind::exit) add_exit(trigger);
    }
    for (const auto& [thing, sector] : arrivals_) step_off_pad(sector, world_.things[thing]);
  }

 private:
  [[nodiscard]] Trigger along_line(const play::Trigger& trigger, Trigger::Kind kind) const {
    const geometry::Segment line = level_.segment_of(level_.linedefs[trigger.index]);
    Trigger result{
        kind, line.from, line.to, world::unbounded, -world::unbounded, trigger.action.repeats};
    if (const risen3d::Line* raised = structures_.line_of(trigger.index)) {
      result.bottom = raised->lower.bottom;
      result.top = raised->middle.top + 1;
      return result;
    }
    for (const std::uint32_t sector : {trigger.front, trigger.back}) {
      if (sector == no_index) continue;
      result.bottom =
          std::min(result.bottom, std::floor(world_.sectors[sector].floor.plane.at(line.from)));
      result.top =
          std::max(result.top, std::ceil(world_.sectors[sector].ceiling.plane.at(line.from)));
    }
    return result;
  }

  void add_moves(const play::Trigger& trigger) {
    const play::Action& action = trigger.action;
    std::vector<std::uint32_t> started;
    for (const play::Motion& motion : simulation_.preview(trigger).motions) {
      const bool is_ceiling = motion.plane == play::Plane::ceiling;
      const double travel = motion.to - motion.from;
      // A ceiling that comes down could only shut the player out, and no level needs a move that
      // leaves the range of its own heights.
      if (std::abs(travel) < 1 || std::abs(travel) > 8192 || (is_ceiling && travel < 0) ||
          world_.sectors[motion.sector].walls.empty()) {
        continue;
      }
      const auto [entry, is_new] =
          movers_.try_emplace({motion.sector, is_ceiling}, size32(world_.movers));
      if (is_new) {
        const bool returns = action.cycle != play::Cycle::one_way;
        world_.movers.push_back(
            {action.kind == Kind::lift && returns ? world::Mover::Kind::lift
                                                  : world::Mover::Kind::door,
             motion.sector, is_ceiling, travel, std::min(motion.speed * tics_per_second, top_speed),
             returns ? std::max(1.0, std::round(action.wait / tics_per_second)) : -1});
        is_remote_.push_back(false);
      }
      if (world_.movers[entry->second].travel * travel > 0) started.push_back(entry->second);
    }
    if (started.empty() || trigger.source != play::Trigger::Source::line) return;
    for (const std::uint32_t mover : started)
      is_remote_[mover] = is_remote_[mover] || !action.manual;
    Trigger result = along_line(trigger, Trigger::Kind::move);
    result.movers = std::move(started);
    (action.manual ? by_hand_ : world_.triggers).push_back(std::move(result));
  }

  void add_teleporter(const play::Trigger& trigger) {
    if (trigger.action.monsters_only || trigger.action.to_line) return;
    // Tag 0 would name the destinations of all untagged sectors, which no mapper means.
    if (trigger.action.names_tag() && trigger.action.tag == 0) return;
    const std::vector<play::Destination> destinations = teleports_.destinations_of(trigger);
    const auto first = std::ranges::find_if(destinations, [&](const play::Destination& each) {
      return world_.things[each.thing].role == world::Role::destination;
    });
    if (first == destinations.end()) return;
    Trigger result = along_line(trigger, Trigger::Kind::teleport);
    result.destination = first->thing;
    arrivals_.emplace(first->thing, first->sector);
    world_.triggers.push_back(std::move(result));
    pads_.insert(trigger.back);
  }

  /// Doom's teleporters work one way, so one may arrive among their lines and walk out. A trigger
  /// would send the player straight back, so the destination moves out of the pad.
  void step_off_pad(std::uint32_t pad, world::Thing& destination) const {
    if (!pads_.contains(pad)) return;
    for (const double turn : {0, 90, 270, 180}) {
      const Vec3 ahead = geometry::heading(destination.angle + turn);
      double clear = 0;
      for (int distance = 8; distance <= 192; distance += 8) {
        Vec3 place = destination.at + ahead * distance;
        const std::vector<std::uint32_t> sectors = finder_.at(in_plan(place));
        if (sectors.empty()) break;
        const world::Sector& sector = world_.sectors[sectors[0]];
        place = {std::round(place.x), std::round(place.y), sector.floor.plane.at(place)};
        if (sector.ceiling.plane.at(place) - place.z < 56 || place.z > destination.at.z + 24) break;
        clear = sectors[0] == pad ? 0 : clear + 8;
        if (clear >= 40) {
          destination.at = place;
          return;
        }
      }
    }
  }

  void add_exit(const play::Trigger& trigger) {
    constexpr int teleport_to_level = 74;
    Trigger result = along_line(trigger, Trigger::Kind::exit);
    const doom::Linedef& line = level_.linedefs[trigger.index];
    result.next_level = level_.has_hexen_specials() && line.special == teleport_to_level
                            ? fmt::format("MAP{:02}", line.args[0])
                            : level_after(world_.name, trigger.action.secret);
    world_.triggers.push_back(std::move(result));
  }

  world::World& world_;
  const play::Machinery& machinery_;
  const risen3d::Model& structures_;
  const doom::Level& level_;
  play::Simulation simulation_;
  play::Teleports teleports_;
  world::SectorFinder finder_;
  std::map<std::pair<std::uint32_t, bool>, std::uint32_t> movers_;  ///< By sector and plane.
  std::vector<bool> is_remote_;                                     ///< Per mover.
  std::vector<Trigger> by_hand_;
  std::map<std::uint32_t, std::uint32_t> arrivals_;  ///< The sector of each destination in use.
  std::set<std::uint32_t> pads_;                     ///< The sectors behind teleporters' lines.
};

}  // namespace

void add_play(world::World& world, const play::Machinery& machinery,
              const risen3d::Model& structures) {
  PlayBuilder(world, machinery, structures).build();
}

}  // namespace sectorkit::project
