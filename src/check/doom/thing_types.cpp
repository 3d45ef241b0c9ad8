#include "check/doom/thing_types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/number.hpp"
#include "base/text.hpp"

namespace sectorkit::check {
namespace {

/// A type, under the number that patches know it by.
using NumberedType = std::pair<int, ThingType>;

constexpr int first_port_type = 138;

std::map<int, ThingType> stock_types(play::Game game) {
  using enum ThingType::Flag;
  // clang-format off
  static constexpr NumberedType doom_types[] = {
    {1, {-1, 16, 56, 0, solid}}, {2, {3004, 20, 56, 8, solid | kill}},
    {3, {9, 20, 56, 8, solid | kill}}, {4, {64, 20, 56, 15, solid | kill}},
    {6, {66, 20, 56, 10, solid | kill}}, {9, {67, 48, 64, 8, solid | kill}},
    {11, {65, 20, 56, 8, solid | kill}}, {12, {3001, 20, 56, 8, solid | kill}},
    {13, {3002, 30, 56, 10, solid | kill}}, {14, {58, 30, 56, 10, solid | kill}},
    {15, {3005, 31, 56, 8, solid | kill | floats}}, {16, {3003, 24, 64, 8, solid | kill}},
    {18, {69, 24, 64, 8, solid | kill}}, {19, {3006, 16, 56, 8, solid | floats}},
    {20, {7, 128, 100, 12, solid | kill}}, {21, {68, 64, 64, 12, solid | kill}},
    {22, {16, 40, 110, 16, solid | kill}}, {23, {71, 31, 56, 8, solid | kill | floats}},
    {24, {84, 20, 56, 8, solid | kill}}, {25, {72, 16, 72, 0, solid | kill | hangs}},
    {26, {88, 16, 16, 0, solid}}, {27, {89, 20, 32, 0, 0}}, {28, {87, 20, 32, 0, 0}},
    {31, {2035, 10, 42, 0, solid}}, {42, {14, 20, 16, 0, 0}}, {44, {2018, 20, 16, 0, pickup}},
    {45, {2019, 20, 16, 0, pickup}}, {46, {2014, 20, 16, 0, pickup}},
    {47, {2015, 20, 16, 0, pickup}}, {48, {5, 20, 16, 0, pickup}}, {49, {13, 20, 16, 0, pickup}},
    {50, {6, 20, 16, 0, pickup}}, {51, {39, 20, 16, 0, pickup}}, {52, {38, 20, 16, 0, pickup}},
    {53, {40, 20, 16, 0, pickup}}, {54, {2011, 20, 16, 0, pickup}}, {55, {2012, 20, 16, 0, pickup}},
    {56, {2013, 20, 16, 0, pickup}}, {57, {2022, 20, 16, 0, pickup}},
    {58, {2023, 20, 16, 0, pickup}}, {59, {2024, 20, 16, 0, pickup}},
    {60, {2025, 20, 16, 0, pickup}}, {61, {2026, 20, 16, 0, pickup}},
    {62, {2045, 20, 16, 0, pickup}}, {63, {83, 20, 16, 0, pickup}}, {64, {2007, 20, 16, 0, pickup}},
    {65, {2048, 20, 16, 0, pickup}}, {66, {2010, 20, 16, 0, pickup}},
    {67, {2046, 20, 16, 0, pickup}}, {68, {2047, 20, 16, 0, pickup}}, {69, {17, 20, 16, 0, pickup}},
    {70, {2008, 20, 16, 0, pickup}}, {71, {2049, 20, 16, 0, pickup}}, {72, {8, 20, 16, 0, pickup}},
    {73, {2006, 20, 16, 0, pickup}}, {74, {2002, 20, 16, 0, pickup}},
    {75, {2005, 20, 16, 0, pickup}}, {76, {2003, 20, 16, 0, pickup}},
    {77, {2004, 20, 16, 0, pickup}}, {78, {2001, 20, 16, 0, pickup}}, {79, {82, 20, 16, 0, pickup}},
    {80, {85, 16, 16, 0, solid}}, {81, {86, 16, 16, 0, solid}}, {82, {2028, 16, 16, 0, solid}},
    {83, {30, 16, 16, 0, solid}}, {84, {31, 16, 16, 0, solid}}, {85, {32, 16, 16, 0, solid}},
    {86, {33, 16, 16, 0, solid}}, {87, {37, 16, 16, 0, solid}}, {88, {36, 16, 16, 0, solid}},
    {89, {41, 16, 16, 0, solid}}, {90, {42, 16, 16, 0, solid}}, {91, {43, 16, 16, 0, solid}},
    {92, {44, 16, 16, 0, solid}}, {93, {45, 16, 16, 0, solid}}, {94, {46, 16, 16, 0, solid}},
    {95, {55, 16, 16, 0, solid}}, {96, {56, 16, 16, 0, solid}}, {97, {57, 16, 16, 0, solid}},
    {98, {47, 16, 16, 0, solid}}, {99, {48, 16, 16, 0, solid}}, {100, {34, 20, 16, 0, 0}},
    {101, {35, 16, 16, 0, solid}}, {102, {49, 16, 68, 0, solid | hangs}},
    {103, {50, 16, 84, 0, solid | hangs}}, {104, {51, 16, 84, 0, solid | hangs}},
    {105, {52, 16, 68, 0, solid | hangs}}, {106, {53, 16, 52, 0, solid | hangs}},
    {107, {59, 20, 84, 0, hangs}}, {108, {60, 20, 68, 0, hangs}}, {109, {61, 20, 52, 0, hangs}},
    {110, {62, 20, 52, 0, hangs}}, {111, {63, 20, 68, 0, hangs}}, {112, {22, 20, 16, 0, 0}},
    {113, {15, 20, 16, 0, 0}}, {114, {18, 20, 16, 0, 0}}, {115, {21, 20, 16, 0, 0}},
    {116, {23, 20, 16, 0, 0}}, {117, {20, 20, 16, 0, 0}}, {118, {19, 20, 16, 0, 0}},
    {119, {10, 20, 16, 0, 0}}, {120, {12, 20, 16, 0, 0}}, {121, {28, 16, 16, 0, solid}},
    {122, {24, 20, 16, 0, 0}}, {123, {27, 16, 16, 0, solid}}, {124, {29, 16, 16, 0, solid}},
    {125, {25, 16, 16, 0, solid}}, {126, {26, 16, 16, 0, solid}}, {127, {54, 32, 16, 0, solid}},
    {128, {70, 16, 16, 0, solid}}, {129, {73, 16, 88, 0, solid | hangs}},
    {130, {74, 16, 88, 0, solid | hangs}}, {131, {75, 16, 64, 0, solid | hangs}},
    {132, {76, 16, 64, 0, solid | hangs}}, {133, {77, 16, 64, 0, solid | hangs}},
    {134, {78, 16, 64, 0, solid | hangs}}, {135, {79, 20, 16, 0, 0}}, {136, {80, 20, 16, 0, 0}},
    {137, {81, 20, 16, 0, 0}}, {138, {5001, 0, 0, 0, 0}}, {139, {5002, 0, 0, 0, 0}},
    {140, {888, 12, 28, 10, solid | kill}}, {143, {2016, 10, 16, 0, pickup}},
    {144, {2017, 20, 10, 0, pickup}},
  };
  static constexpr NumberedType heretic_types[] = {
    {1, {81, 20, 16, 0, pickup}}, {2, {85, 20, 16, 0, pickup}}, {3, {31, 20, 16, 0, pickup}},
    {4, {8, 20, 16, 0, pickup}}, {5, {35, 20, 16, 0, pickup}}, {6, {75, 20, 16, 0, pickup}},
    {7, {82, 20, 16, 0, pickup}}, {8, {83, 20, 16, 0, pickup}}, {9, {84, 20, 16, 0, pickup}},
    {10, {86, 20, 16, 0, pickup}}, {11, {30, 20, 16, 0, pickup}}, {13, {32, 20, 16, 0, pickup}},
    {14, {33, 20, 16, 0, pickup}}, {15, {34, 20, 16, 0, pickup}}, {17, {36, 20, 16, 0, pickup}},
    {18, {2035, 16, 54, 0, solid}}, {20, {43, 20, 16, 0, 0}}, {27, {17, 20, 70, 0, hangs}},
    {28, {24, 20, 60, 0, hangs}}, {29, {25, 20, 45, 0, hangs}}, {30, {26, 20, 35, 0, hangs}},
    {31, {28, 20, 60, 0, hangs}}, {32, {27, 12, 54, 0, solid}}, {33, {29, 16, 34, 0, solid}},
    {34, {37, 8, 32, 0, solid}}, {35, {38, 12, 64, 0, solid}}, {36, {39, 8, 36, 0, solid | hangs}},
    {37, {40, 12, 68, 0, solid | hangs}}, {38, {76, 16, 44, 0, solid}},
    {39, {44, 12, 32, 0, solid}}, {40, {47, 14, 128, 0, solid}}, {41, {48, 20, 23, 0, hangs}},
    {42, {49, 20, 27, 0, hangs}}, {43, {50, 20, 16, 0, 0}}, {44, {51, 8, 104, 0, solid | hangs}},
    {45, {94, 16, 50, 0, solid}}, {46, {95, 16, 50, 0, solid}}, {47, {96, 16, 50, 0, solid}},
    {49, {87, 12, 20, 0, solid}}, {52, {74, 20, 16, 0, 0}}, {53, {52, 20, 16, 0, 0}},
    {57, {14, 20, 16, 0, 0}}, {61, {2005, 20, 16, 0, pickup}}, {64, {53, 20, 16, 0, pickup}},
    {70, {2002, 20, 16, 0, pickup}}, {75, {2004, 20, 16, 0, pickup}},
    {86, {2003, 20, 16, 0, pickup}}, {91, {2001, 20, 16, 0, pickup}}, {98, {-1, 16, 56, 0, solid}},
    {103, {68, 22, 62, 12, solid | kill}}, {104, {45, 22, 62, 12, solid | kill}},
    {105, {69, 22, 62, 12, solid | kill}}, {106, {46, 22, 62, 12, solid | kill}},
    {109, {70, 32, 74, 14, solid | kill}}, {114, {92, 22, 70, 10, solid | kill}},
    {117, {6, 40, 72, 6, solid | kill}}, {122, {90, 20, 64, 14, solid | kill}},
    {123, {15, 16, 68, 12, solid | kill | floats}}, {125, {66, 16, 36, 10, solid | kill | floats}},
    {126, {5, 16, 36, 10, solid | kill | floats}}, {130, {64, 24, 78, 12, solid | kill}},
    {131, {65, 24, 78, 12, solid | kill}}, {134, {7, 28, 100, 16, solid | kill}},
    {141, {9, 28, 100, 16, solid | kill}}, {145, {73, 20, 16, 0, pickup}},
    {146, {79, 20, 16, 0, pickup}}, {147, {80, 20, 16, 0, pickup}}, {148, {10, 20, 16, 0, pickup}},
    {149, {12, 20, 16, 0, pickup}}, {150, {13, 20, 16, 0, pickup}}, {151, {16, 20, 16, 0, pickup}},
    {152, {18, 20, 16, 0, pickup}}, {153, {19, 20, 16, 0, pickup}}, {154, {20, 20, 16, 0, pickup}},
    {155, {21, 20, 16, 0, pickup}}, {156, {22, 20, 16, 0, pickup}}, {157, {23, 20, 16, 0, pickup}},
    {158, {54, 20, 16, 0, pickup}}, {159, {55, 20, 16, 0, pickup}}, {160, {42, 20, 16, 0, 0}},
    {161, {41, 20, 16, 0, 0}},
  };
  // clang-format on
  if (game == play::Game::heretic) return {std::begin(heretic_types), std::end(heretic_types)};
  std::map<int, ThingType> types(std::begin(doom_types), std::end(doom_types));
  for (auto& [index, type] : types) type.needs_port = index >= first_port_type;
  return types;
}

std::vector<std::string> patch_words(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" \t\r\n+|,", at), text.size());
    if (end > at) words.push_back(to_lower(text.substr(at, end - at)));
    at = end + 1;
  }
  return words;
}

/// Boom lets a patch name the flags.
std::uint32_t read_thing_flags(std::span<const std::string> words) {
  using enum ThingType::Flag;
  constexpr std::pair<std::string_view, ThingType::Flag> names[] = {
      {"special", pickup}, {"solid", solid},  {"spawnceiling", hangs},
      {"noclip", no_clip}, {"float", floats}, {"countkill", kill}};
  constexpr std::uint32_t out_of_blockmap = 0x10;
  std::uint32_t flags = 0;
  for (const std::string& word : words) {
    flags |= static_cast<std::uint32_t>(parse_number<std::int64_t>(word).value_or(0));
    if (word == "noblockmap") flags |= out_of_blockmap;
    for (const auto& [name, flag] : names) {
      if (word == name) flags |= flag;
    }
  }
  // Nothing collides with what the blockmap does not list.
  return (flags & out_of_blockmap) != 0 ? flags & ~std::uint32_t{solid} : flags;
}

void apply_thing_patch(std::string_view text, std::map<int, ThingType>& types) {
  ThingType* type = nullptr;
  std::set<ThingType*> still;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::size_t sign = line.find('=');
    const std::vector<std::string> key = patch_words(line.substr(0, sign));
    if (key.empty() || key[0].starts_with('#')) continue;
    if (sign == std::string_view::npos) {
      type = key[0] == "thing" && key.size() > 1 ? &types[parse_number<int>(key[1]).value_or(0)]
                                                 : nullptr;
      continue;
    }
    const std::vector<std::string> value = patch_words(line.substr(sign + 1));
    if (type == nullptr || value.empty()) continue;
    const int number = parse_number<int>(value[0]).value_or(0);
    constexpr int fixed_one = 65536;
    constexpr int longest_step = 1024;
    if (key[0] == "id") type->number = number;
    if (key[0] == "width") type->radius = number / fixed_one;
    if (key[0] == "height") type->height = number / fixed_one;
    if (key[0] == "speed") type->speed = number > 0 && number < longest_step ? number : 0;
    if (key[0] == "bits") type->flags = read_thing_flags(value);
    if (key[0] == "first" && number == 0) still.insert(type);  // Its first moving frame.
  }
  for (ThingType* const each : still) each->speed = 0;
}

}  // namespace

ThingTypes::ThingTypes(const play::Rules& rules, std::span<const Blob> patches) {
  const play::Definitions& definitions = *rules.definitions;
  const bool is_doom = rules.game == play::Game::doom;
  if ((!is_doom && rules.game != play::Game::heretic) || rules.rival ||
      !definitions.scripts.empty() || (definitions.patches_things && (!is_doom || patches.empty())))
    return;
  std::map<int, ThingType> types = stock_types(rules.game);
  if (is_doom) {
    for (const Blob& patch : patches) apply_thing_patch(patch.text(), types);
    player_ = types[1];
  }
  // Engines take the first type with a number.
  for (const auto& [index, type] : types) {
    if (type.number > 0) by_number_.emplace(type.number, type);
  }
  for (const int number : definitions.patched_types) by_number_.emplace(number, ThingType{number});
}

const ThingType* ThingTypes::find(int number) const {
  const auto found = by_number_.find(number);
  return found == by_number_.end() ? nullptr : &found->second;
}

Presence presence_of(const doom::Level& level, const play::Rules& rules, const doom::Thing& thing) {
  const auto has = [&](std::uint32_t bit) { return (thing.flags & bit) != 0; };
  Presence skills = (has(1) ? 0x3U : 0) | (has(2) ? 0x4U : 0) | (has(4) ? 0x18U : 0);
  std::array modes{has(0x100), has(0x200), has(0x400)};
  if (level.format == doom::Format::udmf) {
    const doom::Fields fields = level.fields_of(thing.more);
    skills = 0;
    for (int i = 0; i < 5; ++i) skills |= fields.flag(fmt::format("skill{}", i + 1)) ? 1U << i : 0;
    modes = {fields.flag("single"), fields.flag("coop"), fields.flag("dm")};
  } else if (level.format == doom::Format::doom) {
    // Boom ignores its own flags where an old editor has set the bit above them.
    const bool is_boom =
        rules.engine != play::Engine::vanilla && rules.game == play::Game::doom && !has(0x100);
    modes = {!has(0x10), !is_boom || !has(0x40), !is_boom || !has(0x20)};
  }
  return (modes[0] ? skills : 0) | (modes[1] ? skills << 5 : 0) | (modes[2] ? skills << 10 : 0);
}

std::string describe_games(Presence games) {
  const Presence skills = games & in_single_player;
  if (skills == in_single_player) return {};
  if (skills == 0) return " in multiplayer";
  std::string text = (skills & (skills - 1)) == 0 ? " on skill " : " on skills ";
  for (int i = 0; i < 5; ++i) {
    if ((skills >> i & 1) == 0) continue;
    const Presence later = skills >> (i + 1);
    text += std::to_string(i + 1) + (later == 0 ? "" : (later & (later - 1)) == 0 ? " and " : ", ");
  }
  return text;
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

}  // namespace sectorkit::check
