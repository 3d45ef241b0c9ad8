#pragma once

#include <span>
#include <string>
#include <vector>

#include "convert/brushes/shell.hpp"
#include "convert/entities/spawns.hpp"

namespace sectorkit::convert {

struct Entity {
  world::Properties properties;  ///< The class first. In the output's coordinates.
  std::vector<Brush> brushes;
};

/// The entities of a map, of which the first is the world.
struct EntityList {
  std::vector<Entity> entities;
  std::vector<std::string> notices;
};

/// Takes the shell's brushes, and adds doors, lifts and triggers. Gives keys and bosses their
/// targets. Exits name levels in capitals if `has_capital_names`.
void add_brush_entities(EntityList& list, Shell& shell, const Clearance& clearance,
                        std::span<Spawn> spawns, bool has_capital_names);

/// Adds starts and things.
void add_point_entities(EntityList& list, const Shell& shell, std::span<const Spawn> spawns);

/// The spawn flags that keep an entity out of all skills but these, which are as in a Thing.
[[nodiscard]] constexpr int flags_for_skills(unsigned skills) {
  return static_cast<int>(~skills & 7) << 8;
}

/// The target name of a teleporter's destination.
[[nodiscard]] inline std::string destination_name(std::size_t thing) {
  return "destination" + std::to_string(thing);
}

}  // namespace sectorkit::convert
