#pragma once

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// Brings every index into range, and adds a flaw for those on a linedef. Throws InputError for one
/// that engines follow when they draw the level. The level must have a sector.
void mend_indices(Level& level);

}  // namespace sectorkit::doom
