#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "play/specials/action_parts.hpp"
#include "play/specials/machinery.hpp"

namespace sectorkit::play {
namespace {

using Source = Trigger::Source;

/// An action of Doom's catalog that the game runs when a kind of monster is gone.
struct BossAction {
  Game game;
  std::string_view levels;
  std::string_view monster;
  int thing;  ///< 0 for any.
  int special;
  int tag;
};

constexpr BossAction built_in_actions[] = {
    {Game::doom, "E1M8", "baron", 3003, 38, 666},
    {Game::doom, "E4M6", "cyberdemon", 16, 109, 666},
    {Game::doom, "E4M8", "spider mastermind", 7, 38, 666},
    {Game::doom, "MAP07", "mancubus", 67, 38, 666},
    {Game::doom, "MAP07", "arachnotron", 68, 30, 667},
    {Game::doom, "*", "Keen", 72, 2, 666},
    {Game::heretic, "E?M8", "boss", 0, 19, 666},
};

void add_timed_doors(const doom::Level& level, const Rules& rules, std::vector<Trigger>& triggers) {
  // ZDoom's own formats number Doom's sector specials from 65.
  const bool is_shifted = level.has_hexen_specials();
  if (is_shifted && rules.game == Game::hexen && rules.engine == Engine::vanilla) return;
  // Boom keeps flags above the low five bits, where Heretic has its currents and winds.
  const bool has_flags = rules.game != Game::heretic || rules.rival;
  for (std::uint32_t i = 0; i < level.sectors.size(); ++i) {
    const int special = level.sectors[i].special;
    const int kind = is_shifted ? (special & 0xff) - 64 : has_flags ? special & 31 : special;
    if (kind != 10 && kind != 14) continue;
    Action action = kind == 10 ? parts::door_close(2) : parts::door_cycle(2, 150);
    action.manual = true;
    triggers.push_back({.action = action,
                        .source = Source::timer,
                        .index = i,
                        .back = i,
                        .delay = kind == 10 ? 1050 : 10'500});
  }
}

void add_events(const doom::Level& level, const Rules& rules, std::vector<Trigger>& triggers) {
  const auto add = [&](Action action, std::string cause, bool is_dormant) {
    action.repeats = true;
    Trigger trigger{.action = action,
                    .source = Source::event,
                    .cause = std::move(cause),
                    .is_dormant = is_dormant};
    if (!level.linedefs.empty()) {
      trigger.front = level.sector_of(level.linedefs[0].front);
      trigger.back = level.sector_of(level.linedefs[0].back);
    }
    triggers.push_back(std::move(trigger));
  };
  const auto is_used = [&](int tag) {
    return std::ranges::count(level.sectors, tag, &doom::Sector::tag) != 0;
  };
  const Definitions& definitions = *rules.definitions;
  const auto listed = definitions.boss_actions.find(to_upper(level.source.name));
  const bool is_listed = listed != definitions.boss_actions.end();

  for (const BossAction& boss : built_in_actions) {
    if (boss.game != rules.game || !is_used(boss.tag)) continue;
    const bool is_replaced = is_listed && boss.levels != "*";
    const bool has_boss = boss.thing == 0 || definitions.patches_things ||
                          std::ranges::count(level.things, boss.thing, &doom::Thing::type) != 0;
    add(doom_action(Game::doom, boss.special, boss.tag),
        fmt::format("the last {} dies", boss.monster),
        is_replaced || !has_boss || !matches_mask(level.source.name, boss.levels));
  }
  if (rules.game == Game::strife) {
    for (const int tag : {44, 222, 223, 224, 225, 666, 667, 999}) {
      const Move anywhere{.to = {Height::anywhere}};
      if (is_used(tag)) {
        add({.kind = Kind::floor, .tag = tag, .floor = anywhere, .ceiling = anywhere},
            "a death, an alarm or a conversation", false);
      }
    }
  }
  if (is_listed) {
    for (const ScriptedAction& boss : listed->second) {
      const Action action = doom_action(rules.game, boss.special, boss.tag);
      // All engines but Eternity drop one on tag 0.
      add(action, boss.cause, boss.tag == 0 && action.acts_on_sectors());
    }
  }
  for (const auto& [number, frame] : definitions.frames) {
    if (!frame.runs_line_effect) continue;
    add(doom_action(rules.game, frame.special, frame.tag),
        fmt::format("DeHackEd frame {} runs", number), false);
  }
  std::vector<std::string> names{to_upper(level.source.name), ""};
  // A WAD under maps/ may also be played by itself, and then its marker names the level.
  if (!level.source.lumps.empty() && level.source.lumps[0].name != names[0]) {
    names.push_back(level.source.lumps[0].name);
    if (const auto other = definitions.boss_actions.find(names.back());
        other != definitions.boss_actions.end()) {
      for (const ScriptedAction& boss : other->second)
        add(doom_action(rules.game, boss.special, boss.tag), boss.cause, true);
    }
  }
  for (const std::string& name : names) {
    const auto possible = definitions.possible_actions.find(name);
    if (possible == definitions.possible_actions.end()) continue;
    for (const auto& [special, tag] : possible->second)
      add(doom_action(rules.game, special, tag), "a file that comes with the level acts", true);
  }
}

}  // namespace

std::vector<Trigger> find_triggers(const doom::Level& level, const Rules& rules) {
  std::vector<Trigger> triggers;
  triggers.reserve(level.linedefs.size() / 16);
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    if (line.special == 0) continue;
    const Action action = action_of(level, rules, line);
    if (action.kind == Kind::none) continue;
    triggers.push_back(
        {action, Source::line, i, level.sector_of(line.front), level.sector_of(line.back)});
    // Strife made 40 a switch, and it still does what Doom's does when it is walked over.
    if (rules.game == Game::strife && line.special == 40 && !level.has_hexen_specials()) {
      triggers.push_back(triggers.back());
      triggers.back().action = doom_action(Game::doom, 40, action.tag);
    }
  }
  // Only this one of the namespaces with Doom's numbers lets things have them too.
  const bool is_translated = same_name(level.udmf_namespace, "zdoomtranslated");
  const bool things_act = level.has_hexen_specials() || is_translated;
  for (std::uint32_t i = 0; i < level.things.size() && things_act; ++i) {
    const doom::Thing& thing = level.things[i];
    if (thing.special == 0) continue;
    Action action = is_translated ? doom_action(rules.game, thing.special, thing.args[0])
                                  : hexen_action(rules.engine, thing.special, thing.args);
    action.repeats = true;  // The dead can be raised, and items can return.
    triggers.push_back({action, Source::thing, i});
  }
  add_timed_doors(level, rules, triggers);
  add_events(level, rules, triggers);
  return triggers;
}

}  // namespace sectorkit::play
