#include "levels/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "levels/doom_levels.hpp"
#include "levels/file_levels.hpp"

namespace sectorkit::levels {
namespace {

bool is_selected(const Entry& level, std::string_view mask) {
  return matches_mask(level.name, mask) || matches_mask(level.name + level.extension, mask);
}

/// What is lost may have held a later form of the level, or its textures.
void tell_of_damage(Entry& level, const archive::Stack& stack) {
  level.load = [load = std::move(level.load), &stack](const LoadOptions& options) {
    world::World world = load(options);
    world.notices.insert(world.notices.end(), stack.damaged().begin(), stack.damaged().end());
    return world;
  };
}

}  // namespace

std::vector<Entry> list_levels(const archive::Stack& stack) {
  std::vector<Entry> levels;
  std::map<std::string, std::size_t> places;
  for (const auto list : {doom_levels, build_levels, jedi_levels}) {
    for (Entry& level : list(stack)) {
      tell_of_damage(level, stack);
      const auto [place, is_new] = places.try_emplace(level.name, levels.size());
      if (is_new) levels.emplace_back();
      levels[place->second] = std::move(level);
    }
  }
  return levels;
}

std::vector<Entry> select_levels(const archive::Stack& stack, std::span<const std::string> masks) {
  std::vector<Entry> levels = list_levels(stack);
  const std::string damage = stack.damaged().empty() ? "" : "; " + stack.damaged()[0];
  if (levels.empty()) throw InputError(stack.where(), "holds no level" + damage);
  for (const std::string& mask : masks) {
    if (std::ranges::none_of(levels,
                             [&](const Entry& level) { return is_selected(level, mask); })) {
      const std::string& first = levels.front().name;
      const std::string range = levels.size() == 1 ? first : first + " to " + levels.back().name;
      throw InputError(stack.where(),
                       fmt::format("has no level {}; it has {}{}", mask, printable(range), damage));
    }
  }
  std::erase_if(levels, [&](const Entry& level) {
    return !masks.empty() && std::ranges::none_of(masks, [&](const std::string& mask) {
      return is_selected(level, mask);
    });
  });
  return levels;
}

}  // namespace sectorkit::levels
