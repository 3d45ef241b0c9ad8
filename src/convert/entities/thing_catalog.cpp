#include "convert/entities/thing_catalog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::convert {
namespace {

struct KnownThing {
  std::string_view game;
  int type;
  std::string_view name;
  std::array<std::string_view, 3> entities;  ///< In Quake, Quake II and Quake III.
};

constexpr KnownThing known_things[] = {
    {"doom", 3004, "zombieman", {"monster_army", "monster_soldier_light", "-"}},
    {"doom", 9, "shotgun_guy", {"monster_army", "monster_soldier", "-"}},
    {"doom", 65, "chaingunner", {"monster_enforcer", "monster_infantry", "-"}},
    {"doom", 84, "officer", {"monster_army", "monster_soldier_ss", "-"}},
    {"doom", 3001, "imp", {"monster_enforcer", "monster_gunner", "-"}},
    {"doom", 3002, "demon", {"monster_dog", "monster_berserk", "-"}},
    {"doom", 58, "spectre", {"monster_knight", "monster_parasite", "-"}},
    {"doom", 3006, "lost_soul", {"monster_wizard", "monster_flyer", "-"}},
    {"doom", 3005, "cacodemon", {"monster_wizard", "monster_floater", "-"}},
    {"doom", 71, "pain_elemental", {"monster_wizard", "monster_hover", "-"}},
    {"doom", 69, "hell_knight", {"monster_hell_knight", "monster_gladiator", "-"}},
    {"doom", 3003, "baron", {"monster_hell_knight", "monster_gladiator", "-"}},
    {"doom", 66, "revenant", {"monster_hell_knight", "monster_chick", "-"}},
    {"doom", 67, "mancubus", {"monster_ogre", "monster_tank", "-"}},
    {"doom", 68, "arachnotron", {"monster_shalrath", "monster_brain", "-"}},
    {"doom", 64, "arch_vile", {"monster_shalrath", "monster_medic", "-"}},
    {"doom", 7, "spider_mastermind", {"monster_shambler", "monster_boss2", "-"}},
    {"doom", 16, "cyberdemon", {"monster_shambler", "monster_supertank", "-"}},
    {"doom", 72, "keen", {"monster_army", "monster_soldier_light", "-"}},
    {"doom", 88, "boss_brain", {"monster_enforcer", "monster_infantry", "-"}},
    {"doom", 2005, "chainsaw", {"weapon_nailgun", "weapon_machinegun", "weapon_gauntlet"}},
    {"doom", 2001, "shotgun", {"weapon_supershotgun", "weapon_shotgun", "weapon_shotgun"}},
    {"doom", 82, "super_shotgun", {"weapon_supershotgun", "weapon_supershotgun", "weapon_shotgun"}},
    {"doom", 2002, "chaingun", {"weapon_nailgun", "weapon_chaingun", "weapon_machinegun"}},
    {"doom",
     2003,
     "rocket_launcher",
     {"weapon_rocketlauncher", "weapon_rocketlauncher", "weapon_rocketlauncher"}},
    {"doom", 2004, "plasma_rifle", {"weapon_lightning", "weapon_hyperblaster", "weapon_plasmagun"}},
    {"doom", 2006, "bfg", {"weapon_lightning", "weapon_bfg", "weapon_bfg"}},
    {"doom", 2007, "clip", {"item_spikes", "ammo_bullets", "ammo_bullets"}},
    {"doom", 2048, "bullet_box", {"item_spikes", "ammo_bullets", "ammo_bullets"}},
    {"doom", 2008, "shells", {"item_shells", "ammo_shells", "ammo_shells"}},
    {"doom", 2049, "shell_box", {"item_shells", "ammo_shells", "ammo_shells"}},
    {"doom", 2010, "rocket", {"item_rockets", "ammo_rockets", "ammo_rockets"}},
    {"doom", 2046, "rocket_box", {"item_rockets", "ammo_rockets", "ammo_rockets"}},
    {"doom", 2047, "cell", {"item_cells", "ammo_cells", "ammo_cells"}},
    {"doom", 17, "cell_pack", {"item_cells", "ammo_cells", "ammo_cells"}},
    {"doom", 8, "backpack", {"item_shells", "item_pack", "ammo_shells"}},
    {"doom", 2014, "health_bonus", {"-", "item_health_small", "item_health_small"}},
    {"doom", 2011, "stimpack", {"item_health spawnflags=1", "item_health", "item_health"}},
    {"doom", 2012, "medikit", {"item_health", "item_health_large", "item_health_large"}},
    {"doom",
     2013,
     "soulsphere",
     {"item_health spawnflags=2", "item_health_mega", "item_health_mega"}},
    {"doom", 83, "megasphere", {"item_armorInv", "item_armor_body", "item_health_mega"}},
    {"doom", 2015, "armour_bonus", {"-", "item_armor_shard", "item_armor_shard"}},
    {"doom", 2018, "green_armour", {"item_armor1", "item_armor_jacket", "item_armor_combat"}},
    {"doom", 2019, "blue_armour", {"item_armor2", "item_armor_combat", "item_armor_body"}},
    {"doom",
     2022,
     "invulnerability",
     {"item_artifact_invulnerability", "item_invulnerability", "item_enviro"}},
    {"doom", 2023, "berserk", {"item_artifact_super_damage", "item_quad", "item_quad"}},
    {"doom", 2024, "invisibility", {"item_artifact_invisibility", "item_silencer", "item_invis"}},
    {"doom", 2025, "radiation_suit", {"item_artifact_envirosuit", "item_enviro", "item_enviro"}},
    {"doom", 5, "blue_keycard", {"item_key1", "key_blue_key", "-"}},
    {"doom", 40, "blue_skull_key", {"item_key1", "key_blue_key", "-"}},
    {"doom", 6, "yellow_keycard", {"item_key2", "key_pass", "-"}},
    {"doom", 39, "yellow_skull_key", {"item_key2", "key_pass", "-"}},
    {"doom", 13, "red_keycard", {"item_sigil spawnflags=1", "key_red_key", "-"}},
    {"doom", 38, "red_skull_key", {"item_sigil spawnflags=1", "key_red_key", "-"}},
    {"doom", 2035, "barrel", {"misc_explobox2", "misc_explobox", "-"}},
    {"heretic", 66, "gargoyle", {"monster_wizard", "monster_flyer", "-"}},
    {"heretic", 5, "fire_gargoyle", {"monster_wizard", "monster_hover", "-"}},
    {"heretic", 68, "golem", {"monster_knight", "monster_berserk", "-"}},
    {"heretic", 45, "nitrogolem", {"monster_hell_knight", "monster_gunner", "-"}},
    {"heretic", 64, "undead_warrior", {"monster_hell_knight", "monster_infantry", "-"}},
    {"heretic", 15, "disciple", {"monster_wizard", "monster_floater", "-"}},
    {"heretic", 90, "sabreclaw", {"monster_dog", "monster_parasite", "-"}},
    {"heretic", 6, "iron_lich", {"monster_shalrath", "monster_tank", "-"}},
    {"heretic", 9, "maulotaur", {"monster_shambler", "monster_supertank", "-"}},
    {"heretic", 7, "dsparil", {"monster_shambler", "monster_boss2", "-"}},
    {"heretic", 79, "blue_key", {"item_key1", "key_blue_key", "-"}},
    {"heretic", 80, "yellow_key", {"item_key2", "key_pass", "-"}},
    {"heretic", 73, "green_key", {"item_sigil spawnflags=1", "key_red_key", "-"}},
    {"heretic", 2001, "crossbow", {"weapon_supershotgun", "weapon_shotgun", "weapon_shotgun"}},
    {"heretic", 53, "dragon_claw", {"weapon_nailgun", "weapon_chaingun", "weapon_machinegun"}},
    {"heretic", 10, "wand_crystal", {"item_spikes", "ammo_bullets", "ammo_bullets"}},
    {"heretic", 18, "arrows", {"item_shells", "ammo_shells", "ammo_shells"}},
    {"heretic", 81, "crystal_vial", {"item_health spawnflags=1", "item_health", "item_health"}},
    {"heretic", 82, "quartz_flask", {"item_health", "item_health_large", "item_health_large"}},
    {"heretic", 85, "silver_shield", {"item_armor1", "item_armor_jacket", "item_armor_combat"}},
};

/// The words of a line up to its comment. Quotes keep spaces and separators within a word.
std::vector<std::string> words_of(std::string_view line, const std::string& where) {
  std::vector<std::string> words(1);
  bool in_quotes = false;
  for (const char c : line) {
    if (c == '"') {
      in_quotes = !in_quotes;
    } else if (in_quotes || std::string_view(" \t,;#").find(c) == std::string_view::npos) {
      words.back() += c;
    } else if (c == '#') {
      break;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (in_quotes) throw InputError(where, "a quote is not closed");
  if (words.back().empty()) words.pop_back();
  return words;
}

bool is_identifier(std::string_view word) {
  return !word.empty() && std::ranges::all_of(word, [](char c) {
    return c == '_' || (c >= '0' && c <= '9') || (to_upper(c) >= 'A' && to_upper(c) <= 'Z');
  });
}

}  // namespace

ThingCatalog::ThingCatalog(std::string_view text, std::string_view where) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(where, "is not plain text; save it as UTF-8");
  }
  text = without_byte_order_mark(text);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    const std::string place = fmt::format("{}, line {}", where, number);
    const std::vector<std::string> words = words_of(line, place);
    if (words.empty()) continue;

    const std::optional<int> type = words.size() < 3 ? std::nullopt : parse_number<int>(words[1]);
    if (!type || (words[0] != "*" && !is_identifier(words[0])) ||
        (words[2] != "-" && !is_identifier(words[2]))) {
      throw InputError(place,
                       "expected a game, a number and a class, as in: doom 3001 monster_ogre");
    }
    Row row{words[2]};
    for (std::size_t i = 3; i < words.size(); ++i) {
      const std::size_t equals = words[i].find('=');
      if (equals == std::string::npos || !is_identifier(words[i].substr(0, equals))) {
        throw InputError(place, "expected KEY=VALUE, not " + printable(words[i]));
      }
      row.properties.emplace_back(words[i].substr(0, equals), words[i].substr(equals + 1));
    }
    rows_[{to_lower(words[0]), *type}] = std::move(row);
  }
  if (rows_.empty()) throw InputError(where, "has no rows", Remedy::print_things);
}

std::string ThingCatalog::built_in(Format format) {
  const std::size_t column = format == Format::quake2 ? 1 : format == Format::quake3 ? 2 : 0;
  std::string text = "# GAME TYPE CLASS [KEY=VALUE]...; the class - leaves a thing out\n";
  for (const KnownThing& thing : known_things) {
    text += fmt::format("{:8} {:5} {:30} # {}\n", thing.game, thing.type, thing.entities[column],
                        thing.name);
  }
  return text;
}

const ThingCatalog::Row* ThingCatalog::find(const std::string& game, int type) const {
  auto row = rows_.find({game, type});
  if (row == rows_.end()) row = rows_.find({"*", type});
  return row == rows_.end() ? nullptr : &row->second;
}

std::string name_of(const world::Thing& thing, std::string_view game) {
  constexpr std::array roles{"", "player_start", "coop_start", "deathmatch_start",
                             "teleport_destination"};
  if (thing.role != world::Role::other) return roles[static_cast<std::size_t>(thing.role)];
  if (!thing.name.empty()) return thing.name;
  for (const KnownThing& known : known_things) {
    if (known.type == thing.type && known.game == game) return std::string(known.name);
  }
  return fmt::format("{}_{}", game, thing.type);
}

}  // namespace sectorkit::convert
