#include "play/rules/patched_things.hpp"

#include <algorithm>
#include <set>

#include "base/number.hpp"
#include "base/text.hpp"

namespace sectorkit::play {
namespace {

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

ThingTypes::ThingTypes(const Rules& rules, std::span<const Blob> patches) {
  const Definitions& definitions = *rules.definitions;
  const bool is_doom = rules.game == Game::doom;
  if ((!is_doom && rules.game != Game::heretic) || rules.rival || !definitions.scripts.empty() ||
      (definitions.patches_things && (!is_doom || patches.empty())))
    return;
  const std::span<const NumberedType> stock = stock_types(rules.game);
  std::map<int, ThingType> types(stock.begin(), stock.end());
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

}  // namespace sectorkit::play
