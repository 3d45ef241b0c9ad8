#pragma once

#include "convert/clearance.hpp"
#include "convert/entities/entities.hpp"
#include "convert/level_report.hpp"

namespace sectorkit::convert {

/// One level as brushes and entities, without its lamps.
struct LevelMap {
  /// Gives `world` what a map must have and its game can run, and keeps a reference to it.
  LevelMap(world::World& world, const Options& options, const ThingCatalog& things,
           LevelReport& report);

  EntityList list;
  Clearance clearance;
  std::vector<Spawn> spawns;
  Shell shell;

 private:
  const world::World& made_playable(world::World& world, const Options& options,
                                    const ThingCatalog& things);
};

}  // namespace sectorkit::convert
