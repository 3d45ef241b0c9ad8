#include "play/rules/things.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/number_ranges.hpp"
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
    case 54: return {ThingRole::obstacle, 32};
    case 88: return {ThingRole::brain, 16};
    case 2035: return {ThingRole::barrel, 10};
    default: break;
  }
  if (is_among(type, {{25, 33}, {35, 37}, {41, 57}, {70, 70}, {73, 78}, {85, 86}, {2028, 2028}}))
    return {ThingRole::obstacle, 16};
  if (is_among(type, {{7, 7}, {9, 9}, {16, 16}, {58, 58}, {64, 69}, {71, 72}, {84, 84}, {87, 87},
                      {89, 89}, {3001, 3006}}))
    return {ThingRole::monster};
  if (is_among(type, {{17, 17}, {2007, 2008}, {2010, 2012}, {2014, 2015}, {2046, 2049}}))
    return {ThingRole::item};
  return {};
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
    case 37: case 39: case 51: return {ThingRole::obstacle, 8};
    case 27: case 38: case 40: case 44: case 87: return {ThingRole::obstacle, 12};
    case 47: return {ThingRole::obstacle, 14};
    case 29: case 76: case 94: case 95: case 96: return {ThingRole::obstacle, 16};
    case 2035: return {ThingRole::barrel, 16};
    default: break;
  }
  if (is_among(type, {{5, 7}, {9, 9}, {15, 15}, {45, 46}, {64, 66}, {68, 70}, {90, 90}, {92, 92}}))
    return {ThingRole::monster};
  if (is_among(type, {{10, 10}, {12, 13}, {16, 16}, {18, 23}, {30, 36}, {54, 55}, {81, 82}}))
    return {ThingRole::item};
  return {};
}
// clang-format on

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
  if (type == 14) return {ThingRole::destination};
  if (game == Game::doom) return doom_thing(type);
  return game == Game::heretic ? heretic_thing(type) : ThingKind{};
}

bool appears_on(const doom::Level& level, const doom::Thing& thing, int skill) {
  if (thing.type == 1) return true;
  if (level.format == doom::Format::udmf) {
    const doom::Fields fields = level.fields_of(thing.more);
    return fields.flag("single") && fields.flag(fmt::format("skill{}", skill));
  }
  const bool is_single =
      level.format == doom::Format::hexen ? (thing.flags & 0x100) != 0 : (thing.flags & 0x10) == 0;
  return is_single && (thing.flags & (skill <= 2 ? 1U : skill == 3 ? 2U : 4U)) != 0;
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
