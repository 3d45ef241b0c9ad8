#pragma once

#include <string>
#include <vector>

#include "convert/brushes/shell.hpp"
#include "convert/entities/thing_catalog.hpp"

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

/// Takes the shell's brushes, and adds doors, lifts and triggers.
void add_brush_entities(EntityList& list, Shell& shell);

/// Adds starts and things. Each is in open space, so that none makes a sealed map leak.
void add_point_entities(EntityList& list, const Shell& shell, const ThingCatalog& table);

/// The target name of a teleporter's destination.
[[nodiscard]] inline std::string destination_name(std::size_t thing) {
  return "destination" + std::to_string(thing);
}

}  // namespace sectorkit::convert
