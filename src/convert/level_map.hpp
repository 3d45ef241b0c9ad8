#pragma once

#include "convert/entities/entities.hpp"
#include "convert/level_report.hpp"

namespace sectorkit::convert {

/// One level as brushes and entities, without its lamps.
struct LevelMap {
  /// Gives `world` what a map must have, and keeps a reference to it.
  LevelMap(world::World& world, const Options& options, const ThingCatalog& things,
           LevelReport& report);

  Shell shell;
  EntityList list;
};

}  // namespace sectorkit::convert
