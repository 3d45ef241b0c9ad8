#pragma once

#include <optional>
#include <string>
#include <vector>

#include "convert/clearance.hpp"
#include "convert/entities/thing_catalog.hpp"

namespace sectorkit::convert {

/// The entity that a thing becomes.
struct Spawn {
  std::string class_name;                  ///< Empty if the thing is left out.
  const ThingCatalog::Row* row = nullptr;  ///< Null for a start, a destination or an unknown thing.
  world::Vec3 origin;                      ///< In the world's coordinates, and in open space.
  std::uint32_t sector = no_index;
  bool has_room = false;  ///< Otherwise the game may remove it.
  std::string target;     ///< What it sets off when it is taken or killed.

  [[nodiscard]] bool is_monster() const { return class_name.starts_with("monster_"); }
};

/// One for each thing. Each moves a little, if that frees the box that the game gives its class.
/// `table` must outlive them.
[[nodiscard]] std::vector<Spawn> place_things(const world::World& world, const Clearance& clearance,
                                              const Options& options, const ThingCatalog& table,
                                              std::vector<std::string>& notices);

}  // namespace sectorkit::convert
