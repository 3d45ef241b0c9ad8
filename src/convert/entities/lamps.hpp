#pragma once

#include "convert/entities/entities.hpp"

namespace sectorkit::convert {

/// Adds the entities that light a map as its sectors were lit.
void add_lamps(EntityList& list, const Shell& shell);

}  // namespace sectorkit::convert
