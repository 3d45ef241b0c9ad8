#include "project/doom_play.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/number.hpp"
#include "base/text.hpp"
#include "play/rules/sector_specials.hpp"
#include "play/rules/things.hpp"
#include "play/specials/teleports.hpp"
#include "project/doom_moves.hpp"

namespace sectorkit::project {
namespace {

using play::Kind;
using world::Trigger;

std::string level_after(play::Game game, const std::string& name, bool by_secret_exit) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const int number = leading_number<int>(name.substr(digits)).value_or(0);
  if (matches_mask(name, "E?M?") && name[1] >= '1' && name[1] <= '8') {
    const bool is_heretic = game == play::Game::heretic;
    const std::array after_secret =
        is_heretic ? std::array{7, 5, 5, 5, 4, 4, 4, 4} : std::array{4, 6, 7, 3, 4, 4, 4, 4};
    const int episode = name[1] - '0';
    if (number == 8 && episode >= (is_heretic ? 5 : 4)) return std::string(world::end_of_game);
    if (number == 8) return fmt::format("E{}M1", episode + 1);
    return fmt::format("E{}M{}", episode,
                       by_secret_exit ? 9
                       : number == 9  ? after_secret[episode - 1]
                                      : number + 1);
  }
  if (game == play::Game::doom && name == "MAP30") return std::string(world::end_of_game);
  if (matches_mask(name, "MAP??") && (by_secret_exit || number == 31 || number == 32)) {
    return !by_secret_exit ? "MAP16" : number == 31 ? "MAP32" : "MAP31";
  }
  return fmt::format("{}{:0{}}", name.substr(0, digits), number + std::int64_t{1},
                     name.size() - digits);
}

/// What the report says of an action that no mover or trigger can stand for; null for any other.
const char* loss_of(const play::Action& action) {
  const bool only_shuts =
      action.ceiling.direction < 0 && !action.floor && action.cycle != play::Cycle::perpetual;
  if (only_shuts) return "left out the closing of doors and ceilings";
  switch (action.kind) {
    case Kind::change:
      return "left out the change of texture or damage";
    case Kind::stop_lift:
    case Kind::stop_ceiling:
      return "left out the stopping of lifts and crushers";
    case Kind::light:
      return "left out the change of light";
    case Kind::teleport:
      return action.monsters_only ? "left out teleporters for monsters"
             : action.to_line     ? "left out teleporters to lines"
                                  : nullptr;
    case Kind::script:
      return "left out scripts";
    case Kind::effect:
      return action.activation != play::Activation::none ? "left out effects" : nullptr;
    case Kind::unknown:
      return "left out unknown specials";
    default:
      return nullptr;
  }
}

class PlayBuilder {
 public:
  PlayBuilder(world::World& world, const play::Machinery& machinery,
              const risen3d::Model& structures)
      : world_(world),
        machinery_(machinery),
        structures_(structures),
        level_(machinery.level()),
        game_(machinery.rules().game),
        teleports_(machinery) {}

  void build() {
    find_keys();
    for (const play::Trigger& trigger : machinery_.triggers()) {
      if (trigger.source == play::Trigger::Source::line) add_line(trigger);
      if (trigger.source == play::Trigger::Source::event && !trigger.is_dormant) add_event(trigger);
    }
    const world::SectorFinder finder(world_);
    add_movers(world_, finder, machinery_, sources_);
    add_final_fights(finder);
    std::erase_if(world_.triggers, [&](const Trigger& trigger) {
      return trigger.kind == Trigger::Kind::move && world_.moves_of(trigger).empty();
    });

    add_grounds();
  }

 private:
  void find_keys() {
    for (std::uint32_t i = 0; i < level_.things.size(); ++i) {
      const play::ThingKind kind = play::kind_of_thing(game_, level_.things[i].type);
      if (kind.role == play::ThingRole::key && world_.things[i].single_player)
        keys_.emplace_back(i, kind.key);
    }
  }

  [[nodiscard]] std::uint32_t lock_of(const play::Action& action) {
    if (action.key == play::Key::none) return no_index;
    const std::array<std::string_view, 5> names{
        "", "the blue key", "the yellow key",
        game_ == play::Game::heretic ? "the green key" : "the red key", "a key"};
    world::Lock lock{std::string(names[static_cast<std::size_t>(action.key)])};
    for (const auto& [thing, key] : keys_) {
      if (key.open(action)) lock.keys.push_back(thing);
    }
    for (std::uint32_t i = 0; i < world_.locks.size(); ++i) {
      if (world_.locks[i].name == lock.name && world_.locks[i].keys == lock.keys) return i;
    }
    world_.locks.push_back(std::move(lock));
    return size32(world_.locks) - 1;
  }

  [[nodiscard]] Trigger along_line(const play::Trigger& trigger) const {
    constexpr std::uint32_t secret_flag = 0x20;
    const doom::Linedef& stored = level_.linedefs[trigger.index];
    const geometry::Segment line = level_.segment_of(stored);
    const play::Activation activation = trigger.action.activation;
    Trigger result{.from = line.from,
                   .to = line.to,
                   .bottom = world::unbounded,
                   .top = -world::unbounded,
                   .repeats = trigger.action.repeats,
                   .line = trigger.index};
    if (const risen3d::Line* raised = structures_.line_of(trigger.index)) {
      result.bottom = raised->lower.bottom;
      result.top = raised->middle.top + 1;
      return result;
    }
    result.activation = activation == play::Activation::use     ? Trigger::Activation::use
                        : activation == play::Activation::shoot ? Trigger::Activation::shoot
                                                                : Trigger::Activation::walk;
    result.front = trigger.front;
    result.back = trigger.back;
    result.is_hidden = (stored.flags & secret_flag) != 0;
    if (stored.front != no_index && activation == play::Activation::use) {
      const doom::Sidedef& side = level_.sidedefs[stored.front];
      result.is_switch =
          std::ranges::any_of(std::array{side.upper, side.middle, side.lower},
                              [](std::string_view name) { return matches_mask(name, "SW*"); });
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

  void add_line(const play::Trigger& source) {
    Trigger trigger = along_line(source);
    const play::Action& action = source.action;
    if (level_.has_hexen_specials() && action.activation == play::Activation::none) return;
    if (const char* const loss = loss_of(action)) return world_.changes.note(loss, trigger);
    const bool is_in_wall = source.back == no_index && action.activation == play::Activation::walk;
    if (trigger.from == trigger.to || source.front == no_index || is_in_wall) return;
    add(std::move(trigger), source);
  }

  void add_event(const play::Trigger& source) {
    const int type = play::boss_of_event(game_, level_.source.name, source.cause);
    Trigger trigger = on_death_of(type);
    if (type == 0 || trigger.bosses.empty()) return;
    if (const char* const loss = loss_of(source.action)) return world_.changes.note(loss, trigger);
    add(std::move(trigger), source);
  }

  [[nodiscard]] Trigger on_death_of(int type) const {
    Trigger trigger{.repeats = false, .activation = Trigger::Activation::death};
    for (std::uint32_t i = 0; i < level_.things.size(); ++i) {
      if (level_.things[i].type != type || !world_.things[i].single_player) continue;
      trigger.bosses.push_back(i);
      trigger.from = trigger.to = level_.things[i].at;
    }
    return trigger;
  }

  void add(Trigger trigger, const play::Trigger& source) {
    const play::Action& action = source.action;
    if (action.kind == Kind::teleport) {
      trigger.kind = Trigger::Kind::teleport;
      trigger.destination = destination_of(source);
      if (trigger.destination == no_index) return;
    } else if (action.kind == Kind::exit) {
      trigger.kind = Trigger::Kind::exit;
      trigger.next_level = level_behind(source);
    } else if (!action.moves()) {
      return;
    }
    trigger.lock = lock_of(action);
    world_.triggers.push_back(std::move(trigger));
    sources_.push_back(&source);
  }

  [[nodiscard]] std::uint32_t destination_of(const play::Trigger& teleporter) const {
    // Tag 0 would name the destinations of all untagged sectors, which no mapper means.
    if (teleporter.action.names_tag() && teleporter.action.tag == 0) return no_index;
    for (const play::Destination& each : teleports_.destinations_of(teleporter)) {
      if (world_.things[each.thing].role == world::Role::destination) return each.thing;
    }
    return no_index;
  }

  [[nodiscard]] std::string level_behind(const play::Trigger& exit) const {
    constexpr int teleport_to_level = 74;
    constexpr int teleport_to_end = 75;
    if (level_.has_hexen_specials() && exit.source == play::Trigger::Source::line) {
      if (exit.action.special == teleport_to_level)
        return fmt::format("MAP{:02}", level_.linedefs[exit.index].args[0]);
      if (exit.action.special == teleport_to_end) return std::string(world::end_of_game);
    }
    return level_after(game_, world_.name, exit.action.secret);
  }

  /// The bosses whose death ends the level.
  void add_final_fights(const world::SectorFinder& finder) {
    const auto add_exit = [&](Trigger exit) {
      exit.kind = Trigger::Kind::exit;
      exit.next_level = level_after(game_, world_.name, false);
      exit.action = no_index;
      world_.triggers.push_back(std::move(exit));
    };
    if (const int type = play::boss_of_exit(machinery_.rules(), level_.source.name)) {
      if (Trigger fight = on_death_of(type); !fight.bosses.empty()) add_exit(std::move(fight));
    }
    std::set<std::uint32_t> lairs;
    for (std::uint32_t i = 0; i < level_.things.size(); ++i) {
      const doom::Thing& thing = level_.things[i];
      if (play::kind_of_thing(game_, thing.type).role != play::ThingRole::brain ||
          !world_.things[i].single_player)
        continue;
      for (const std::uint32_t sector : finder.at(thing.at)) lairs.insert(sector);
      add_exit({.from = thing.at,
                .to = thing.at,
                .repeats = false,
                .activation = Trigger::Activation::death,
                .bosses = {i}});
    }
    // Levels also hide a brain under a crusher, so as to end some time after that has started.
    for (std::size_t i = 0; i < sources_.size() && !lairs.empty(); ++i) {
      const auto is_lair = [&](std::uint32_t sector) { return lairs.contains(sector); };
      if (!sources_[i]->action.crushes ||
          std::ranges::none_of(machinery_.sectors_of(*sources_[i]), is_lair))
        continue;
      world_.changes.note("made an exit of the crushing of a boss", world_.triggers[i]);
      add_exit(world_.triggers[i]);
    }
  }

  void add_grounds() {
    for (std::uint32_t i = 0; i < level_.sectors.size(); ++i) {
      const int special = play::doom_sector_special(level_, machinery_.rules(), i);
      world::Ground ground{i, play::damage_of(game_, special) > 0, play::is_secret(game_, special)};
      if (play::ends_level(game_, special))
        ground.next_level = level_after(game_, world_.name, false);
      if ((ground.hurts || ground.is_secret) && !world_.sectors[i].walls.empty())
        world_.grounds.push_back(std::move(ground));
    }
  }

  world::World& world_;
  const play::Machinery& machinery_;
  const risen3d::Model& structures_;
  const doom::Level& level_;
  play::Game game_;
  play::Teleports teleports_;
  std::vector<std::pair<std::uint32_t, play::Keys>> keys_;  ///< With their things.
  std::vector<const play::Trigger*> sources_;               ///< Per trigger of the world.
};

}  // namespace

void add_play(world::World& world, const play::Machinery& machinery,
              const risen3d::Model& structures) {
  PlayBuilder(world, machinery, structures).build();
}

}  // namespace sectorkit::project
