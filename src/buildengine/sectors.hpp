#pragma once

#include "buildengine/painter.hpp"

namespace sectorkit::buildengine {

/// Adds the map's sectors, and the gratings in floors that open into a room below.
void add_sectors(const Map& map, Painter& painter, world::World& world);

}  // namespace sectorkit::buildengine
