#pragma once

#include "convert/entities/entities.hpp"

namespace sectorkit::convert {

/// Adds a grid of lamps to each room. Where brushes carry their own light, which is steady, lamps
/// add only what flickers.
void add_lamps(EntityList& list, const Shell& shell);

}  // namespace sectorkit::convert
