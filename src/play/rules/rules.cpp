#include "play/rules/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bitset>

#include "base/number.hpp"
#include "base/text.hpp"
#include "play/specials/risen3d_wiring.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::play {
namespace {

constexpr std::array games{Game::doom, Game::heretic, Game::hexen, Game::strife};
constexpr std::array engines{Engine::vanilla, Engine::boom, Engine::mbf, Engine::mbf21,
                             Engine::zdoom};

/// The game whose own flats are named like this one.
std::optional<Game> game_of_flat(std::string_view flat) {
  std::string shape = to_upper(flat);
  std::ranges::replace_if(
      shape, [](char c) { return c >= '0' && c <= '9'; }, '#');
  if (shape == "FLOOR##" || shape == "FLAT###" || shape.starts_with("FLT")) return Game::heretic;
  if (shape == "F_###" || shape == "X_###" || shape == "F_SKY") return Game::hexen;
  if (shape == "F_SKY#") return std::nullopt;
  if (shape.starts_with("F_") || shape.starts_with("P_")) return Game::strife;
  for (const std::string_view start :
       {"FLOOR#_", "CEIL#_", "FLAT#", "RROCK", "TLITE", "MFLR", "SLIME", "NUKAGE", "GRASS"}) {
    if (shape.starts_with(start)) return Game::doom;
  }
  return std::nullopt;
}

/// Levels borrow each other's flats, so a game must have three quarters of the known ones.
std::optional<Game> game_by_flats(const doom::Level& level) {
  constexpr std::size_t samples = 128;
  std::array<int, games.size()> votes{};
  int total = 0;
  for (std::size_t i = 0; i < level.sectors.size(); i += level.sectors.size() / samples + 1) {
    for (const std::string_view flat :
         {level.sectors[i].floor_flat, level.sectors[i].ceiling_flat}) {
      if (const std::optional<Game> game = game_of_flat(flat)) {
        ++votes[static_cast<int>(*game)];
        ++total;
      }
    }
  }
  for (const Game game : games) {
    if (4 * votes[static_cast<int>(game)] > 3 * total) return game;
  }
  return std::nullopt;
}

/// Doom's shotgun shells, bonuses and armour have numbers that Heretic and Hexen leave unused, and
/// its health bonus and armour bonus one that is rare in Strife.
bool has_doom_items(const doom::Level& level) {
  return std::ranges::any_of(level.things, [](const doom::Thing& thing) {
    return thing.type == 2008 || thing.type == 2049 || thing.type == 2015;
  });
}

void detect_game(const doom::Level& level, const GameSetup& setup, Rules& rules) {
  const auto settle = [&](Game game, std::string_view evidence) {
    rules.game = game;
    rules.game_evidence = evidence;
  };
  if (setup.game) return settle(*setup.game, "as told");
  for (const Game game : games) {
    if (same_name(level.udmf_namespace, name_of(game))) return settle(game, "by its namespace");
  }
  if (setup.definitions->game) return settle(*setup.definitions->game, "by the game's lumps");

  const bool has_episode = matches_mask(level.source.name, "E?M*");
  const std::optional<Game> by_flats = game_by_flats(level);
  if (by_flats == Game::doom) return settle(Game::doom, "by its flats");
  if (by_flats == Game::strife && !has_episode) {
    // Texture packs for Doom use such names too.
    rules.rival = Game::doom;
    return settle(Game::strife, "by its flats");
  }
  if (has_doom_items(level)) return settle(Game::doom, "by its things");
  if (by_flats == Game::heretic) return settle(Game::heretic, "by its flats");
  if (level.format == doom::Format::hexen) return settle(Game::hexen, "by its format");
  rules.rival = has_episode ? Game::heretic : Game::strife;
  settle(Game::doom, "assumed");
}

void detect_engine(const doom::Level& level, const GameSetup& setup, Rules& rules) {
  const auto need = [&](Engine engine, std::string evidence) {
    rules.engine = engine;
    rules.engine_evidence = std::move(evidence);
  };
  if (setup.engine) return need(*setup.engine, "as told");
  if (level.format == doom::Format::udmf) return need(Engine::zdoom, "by its format");
  if (level.format == doom::Format::hexen && rules.game != Game::hexen) {
    return need(Engine::zdoom, "by its format");
  }
  if (setup.definitions->engine) return need(*setup.definitions->engine, "by the COMPLVL lump");
  if (rules.is_risen3d) return need(Engine::boom, "thing 15501 asks for Risen3D");
  need(Engine::vanilla, "it needs no other");

  std::bitset<0x10000> used_tags;
  for (const doom::Sector& sector : level.sectors)
    used_tags.set(sector.tag & 0xffff, sector.tag != 0);
  const Engine most =
      level.format == doom::Format::doom && rules.game == Game::doom ? Engine::boom : Engine::zdoom;
  for (std::size_t i = 0; i < level.linedefs.size() && rules.engine < most; ++i) {
    if (level.linedefs[i].special == 0) continue;
    const Action action = action_of(level, rules, level.linedefs[i]);
    // A stray special that would do nothing does not keep the level from an older engine.
    const bool is_stray =
        action.acts_on_sectors() && !action.manual && !used_tags[action.tag & 0xffff];
    if (action.needs > rules.engine && !is_stray) {
      need(action.needs, fmt::format("linedef {} has special {}", i, action.special));
    }
  }
}

void read_activation(const doom::Level& level, const doom::Linedef& line, Action& action) {
  using enum Activation;
  if (action.kind == Kind::slope || action.kind == Kind::extra_floor) return;  // Set up on loading.
  if (level.format == doom::Format::hexen) {
    action.repeats = (line.flags & 0x200) != 0;
    action.activation =
        std::array{walk, use, walk, shoot, walk, shoot, use, shoot}[line.flags >> 10 & 7];
    constexpr unsigned monster_cross = 2;
    action.monsters_only = action.kind == Kind::teleport && (line.flags >> 10 & 7) == monster_cross;
    return;
  }
  const doom::Fields fields = level.fields_of(line.more);
  action.repeats = fields.flag("repeatspecial");
  constexpr std::pair<std::string_view, Activation> ways[] = {
      {"playeruse", use},      {"monsteruse", use},     {"playeruseback", use},
      {"impact", shoot},       {"missilecross", shoot}, {"damagespecial", shoot},
      {"deathspecial", shoot}, {"playercross", walk},   {"monstercross", walk},
      {"anycross", walk},      {"playerpush", walk},    {"monsterpush", walk}};
  const auto* const way =
      std::ranges::find_if(ways, [&](const auto& each) { return fields.flag(each.first); });
  action.activation = way == std::end(ways) ? none : way->second;
  action.monsters_only = action.kind == Kind::teleport && action.activation == walk &&
                         !fields.flag("playercross") && !fields.flag("anycross") &&
                         !fields.flag("playerpush");
}

}  // namespace

std::vector<std::string> GameSetup::words() {
  std::vector<std::string> words;
  words.reserve(games.size() + engines.size());
  for (const Game each : games) words.push_back(to_lower(name_of(each)));
  for (const Engine each : engines) words.push_back(to_lower(name_of(each)));
  return words;
}

bool GameSetup::is_engine(std::string_view word) {
  return std::ranges::any_of(engines, [&](Engine each) { return same_name(word, name_of(each)); });
}

void GameSetup::choose(std::string_view word) {
  const std::vector<std::string> known = words();
  const std::size_t index = std::ranges::find(known, to_lower(word)) - known.begin();
  if (index == known.size()) throw InputError(word, "is not a game or an engine family");
  if (index < games.size()) {
    game = games[index];
  } else {
    engine = engines[index - games.size()];
  }
}

void GameSetup::choose_complevel(std::string_view word) {
  // The last of dsda-doom's and Woof's numbers for each family. 10 is LxDoom, and 24 is ID24.
  constexpr std::pair<int, Engine> last_numbers[] = {
      {6, Engine::vanilla}, {10, Engine::boom}, {17, Engine::mbf}, {24, Engine::mbf21}};
  const std::optional<int> number = same_name(word, "id24") ? 24 : parse_number<int>(word);
  for (const auto& [last, family] : last_numbers) {
    if (number ? *number >= 0 && *number <= last : same_name(word, name_of(family))) {
      engine = family;
      return;
    }
  }
  throw InputError(word, "is not a complevel; use vanilla, boom, mbf, mbf21 or a number up to 24");
}

std::string Rules::describe() const {
  return fmt::format("{} ({}), {} engine ({})", name_of(game), game_evidence, name_of(engine),
                     engine_evidence);
}

Rules detect_rules(const doom::Level& level, const GameSetup& setup) {
  Rules rules{.definitions = setup.definitions};
  rules.is_risen3d = std::ranges::count(level.things, risen3d_thing, &doom::Thing::type) != 0;
  detect_game(level, setup, rules);
  detect_engine(level, setup, rules);
  rules.oldest_engine = setup.engine.value_or(setup.definitions->engine.value_or(Engine::vanilla));
  rules.is_engine_stated = setup.engine || setup.definitions->engine;
  return rules;
}

Action action_of(const doom::Level& level, const Rules& rules, const doom::Linedef& line) {
  if (line.special == 0) return {};
  if (level.has_hexen_specials()) {
    Action action = hexen_action(rules.engine, line.special, line.args);
    read_activation(level, line, action);
    return action;
  }
  if (rules.is_risen3d && has_height_tag(line)) return {};
  if (rules.is_risen3d &&
      (line.special == risen3d_flats_special || line.special == risen3d_translucent_lower ||
       line.special == risen3d_translucent_both)) {
    return {.kind = Kind::effect, .special = line.special, .tag = line.tag};
  }
  // UDMF's Doom namespaces keep the tag in the first argument as well as in the id.
  return doom_action(rules.game, line.special, line.args[0] != 0 ? line.args[0] : line.tag);
}

}  // namespace sectorkit::play
