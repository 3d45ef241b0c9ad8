#include "play/rules/things.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <unordered_map>

#include "base/text.hpp"

namespace sectorkit::play {
namespace {

ThingKind key_thing(Keys key, std::string_view name) { return {ThingRole::key, 20, key, name}; }
ThingKind prize(std::string_view name) { return {.role = ThingRole::item, .name = name}; }

// clang-format off
ThingKind doom_thing(int type) {
  switch (type) {
    case 5: return key_thing(Keys::card(Key::blue), "blue keycard");
    case 6: return key_thing(Keys::card(Key::yellow), "yellow keycard");
    case 13: return key_thing(Keys::card(Key::red), "red keycard");
    case 40: return key_thing(Keys::skull(Key::blue), "blue skull key");
    case 39: return key_thing(Keys::skull(Key::yellow), "yellow skull key");
    case 38: return key_thing(Keys::skull(Key::red), "red skull key");
    case 8: return prize("backpack");
    case 82: return prize("super shotgun");
    case 83: return prize("megasphere");
    case 2001: return prize("shotgun");
    case 2002: return prize("chaingun");
    case 2003: return prize("rocket launcher");
    case 2004: return prize("plasma gun");
    case 2005: return prize("chainsaw");
    case 2006: return prize("BFG");
    case 2013: return prize("soul sphere");
    case 2018: return prize("green armour");
    case 2019: return prize("blue armour");
    case 2022: return prize("invulnerability");
    case 2023: return prize("berserk pack");
    case 2024: return prize("invisibility");
    case 2025: return prize("radiation suit");
    case 2026: return prize("computer map");
    case 2045: return prize("light visor");
    case 87: case 89: return {ThingRole::monster};  // Where a spawner makes them, and the spawner.
    case 88: return {ThingRole::brain, 16};
    default: return {};
  }
}

ThingKind heretic_thing(int type) {
  switch (type) {
    case 73: return key_thing(Keys::card(Key::red), "green key");
    case 79: return key_thing(Keys::card(Key::blue), "blue key");
    case 80: return key_thing(Keys::card(Key::yellow), "yellow key");
    case 8: return prize("bag of holding");
    case 31: return prize("enchanted shield");
    case 32: return prize("mystic urn");
    case 35: return prize("map scroll");
    case 53: return prize("dragon claw");
    case 75: return prize("shadowsphere");
    case 83: return prize("wings of wrath");
    case 84: return prize("ring of invincibility");
    case 85: return prize("silver shield");
    case 86: return prize("tome of power");
    case 2001: return prize("crossbow");
    case 2002: return prize("firemace");
    case 2003: return prize("phoenix rod");
    case 2004: return prize("hellstaff");
    case 2005: return prize("gauntlets");
    default: return {};
  }
}
// clang-format on

ThingKind kind_of(Game game, const ThingType& type) {
  constexpr int barrel = 2035;
  const ThingKind named = game == Game::doom ? doom_thing(type.number) : heretic_thing(type.number);
  if (named.role != ThingRole::none) return named;
  if (type.is(ThingType::pickup)) return {ThingRole::item};
  if (type.is(ThingType::kill) || type.speed > 0) return {ThingRole::monster};
  if (!type.is(ThingType::solid)) return {};
  return {type.number == barrel ? ThingRole::barrel : ThingRole::obstacle, type.radius};
}

std::unordered_map<int, ThingKind> kinds_in(Game game) {
  std::unordered_map<int, ThingKind> kinds;
  for (const auto& [index, type] : stock_types(game)) {
    if (type.number > 0 && !type.needs_port) kinds.emplace(type.number, kind_of(game, type));
  }
  return kinds;
}

/// `is_boom` for an engine that has Boom's flags for co-op and deathmatch.
Presence presence_in(const doom::Level& level, const doom::Thing& thing, bool is_boom) {
  const auto has = [&](std::uint32_t bit) { return (thing.flags & bit) != 0; };
  Presence skills = (has(1) ? 0x3U : 0) | (has(2) ? 0x4U : 0) | (has(4) ? 0x18U : 0);
  std::array modes{has(0x100), has(0x200), has(0x400)};
  if (level.format == doom::Format::udmf) {
    const doom::Fields fields = level.fields_of(thing.more);
    constexpr std::array keys{"skill1", "skill2", "skill3", "skill4", "skill5"};
    skills = 0;
    for (int i = 0; i < 5; ++i) skills |= fields.flag(keys[i]) ? 1U << i : 0;
    modes = {fields.flag("single"), fields.flag("coop"), fields.flag("dm")};
  } else if (level.format == doom::Format::doom) {
    // Boom ignores its own flags where an old editor has set the bit above them.
    is_boom &= !has(0x100);
    modes = {!has(0x10), !is_boom || !has(0x40), !is_boom || !has(0x20)};
  }
  return (modes[0] ? skills : 0) | (modes[1] ? skills << 5 : 0) | (modes[2] ? skills << 10 : 0);
}

}  // namespace

bool Keys::open(const Action& action) const {
  if (action.key == Key::none) return true;
  // Only a generalized lock can tell a card from a skull.
  const bool are_alike = !action.generalized || (action.special & 0x200) != 0;
  const int lock = action.special >> 6 & 7;
  const unsigned colours = (bits_ | bits_ >> 3) & 7;
  if (action.key != Key::other) {
    return are_alike ? (colours & bit_of(action.key)) != 0
                     : has(lock <= 3 ? card(action.key) : skull(action.key));
  }
  if (!action.generalized) return false;
  return lock == 0 ? bits_ != 0 : are_alike ? colours == 7 : bits_ == 63;
}

ThingKind kind_of_thing(Game game, int type) {
  if (type == 1) return {ThingRole::start, player_size.radius};
  if (type == teleport_destination) return {ThingRole::destination};
  if (game != Game::doom && game != Game::heretic) return {};
  static const std::array kinds{kinds_in(Game::doom), kinds_in(Game::heretic)};
  const std::unordered_map<int, ThingKind>& own = kinds[game == Game::doom ? 0 : 1];
  const auto found = own.find(type);
  return found == own.end() ? ThingKind{} : found->second;
}

Presence presence_of(const doom::Level& level, const Rules& rules, const doom::Thing& thing) {
  return presence_in(level, thing, rules.engine != Engine::vanilla && rules.game == Game::doom);
}

bool appears_on(const doom::Level& level, const doom::Thing& thing, int skill) {
  return thing.type == 1 || (presence_in(level, thing, /*is_boom=*/false) >> (skill - 1) & 1) != 0;
}

std::vector<std::uint32_t> real_starts(const doom::Level& level) {
  std::vector<std::uint32_t> starts;
  // A hub's level has a start for each way into it.
  std::set<std::pair<int, int>> seen;
  for (std::uint32_t i = size32(level.things); i-- > 0;) {
    const doom::Thing& thing = level.things[i];
    if (thing.type == deathmatch_start ||
        (thing.type >= 1 && thing.type <= 4 && seen.emplace(thing.type, thing.args[0]).second))
      starts.push_back(i);
  }
  return starts;
}

int boss_of_event(Game game, std::string_view level, std::string_view cause) {
  if (game == Game::heretic) {
    const bool has_boss = cause == "the last boss dies" && matches_mask(level, "E?M8") &&
                          level[1] >= '1' && level[1] <= '5';
    return has_boss ? std::array{6, 9, 7, 6, 9}[level[1] - '1'] : 0;
  }
  // Our own names, and those of UMAPINFO.
  constexpr std::pair<std::string_view, int> bosses[] = {
      {"baron", 3003},     {"BaronOfHell", 3003},    {"HellKnight", 69},      {"cyberdemon", 16},
      {"mancubus", 67},    {"spider mastermind", 7}, {"SpiderMastermind", 7}, {"Fatso", 67},
      {"arachnotron", 68}, {"Archvile", 64},         {"Revenant", 66},        {"Keen", 72}};
  const auto* const boss = std::ranges::find_if(bosses, [&](const auto& each) {
    return same_name(cause, fmt::format("the last {} dies", each.first));
  });
  return boss == std::end(bosses) ? 0 : boss->second;
}

int boss_of_exit(const Rules& rules, std::string_view level) {
  if (rules.game != Game::doom || rules.definitions->boss_actions.contains(to_upper(level)))
    return 0;
  return same_name(level, "E2M8") ? 16 : same_name(level, "E3M8") ? 7 : 0;
}

}  // namespace sectorkit::play
