#include <algorithm>

#include "convert/brushes/number_text.hpp"
#include "convert/entities/entities.hpp"

namespace sectorkit::convert {
namespace {

world::Properties keys_of_thing(const Shell& shell, std::size_t index, const Spawn& spawn) {
  constexpr std::size_t usual_key_count = 5;
  const world::Thing& thing = shell.world.things[index];
  const Format format = shell.options.format;
  world::Properties keys;
  keys.reserve(usual_key_count);
  keys.emplace_back("classname", spawn.class_name);
  keys.emplace_back("origin", place_text(shell.placement(spawn.origin)));
  keys.emplace_back("angle", number_text(std::round(thing.angle)));
  if (thing.role == world::Role::destination)
    keys.emplace_back("targetname", destination_name(index));
  if (thing.role == world::Role::other)
    keys.emplace_back("_thing", name_of(thing, shell.world.game));
  if (!spawn.target.empty()) {
    keys.emplace_back(spawn.is_monster() && format == Format::quake2 ? "deathtarget" : "target",
                      spawn.target);
  }
  const auto set = [&](const std::string& key, const std::string& value) {
    const auto old = std::ranges::find(keys, key, &world::Properties::value_type::first);
    if (old == keys.end()) keys.emplace_back(key, value);
  };
  if (spawn.row != nullptr) {
    int flags =
        format == Format::quake3 ? 0 : flags_for_skills(thing.single_player ? thing.skills : 0);
    for (const auto& [key, value] : spawn.row->properties) {
      if (key == "spawnflags") flags |= static_cast<int>(std::strtol(value.c_str(), nullptr, 10));
    }
    if (flags != 0) set("spawnflags", std::to_string(flags));
    for (const auto& [key, value] : spawn.row->properties) set(key, value);
  }
  for (const auto& [key, value] : thing.properties) set(key, value);
  return keys;
}

}  // namespace

void add_point_entities(EntityList& list, const Shell& shell, std::span<const Spawn> spawns) {
  for (std::size_t i = 0; i < spawns.size(); ++i) {
    if (!spawns[i].class_name.empty())
      list.entities.push_back({keys_of_thing(shell, i, spawns[i])});
  }
}

}  // namespace sectorkit::convert
