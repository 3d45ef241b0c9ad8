#pragma once

#include "convert/entities/entities.hpp"

namespace sectorkit::convert {

/// Gives each brush the light of its faces, as the least light of the entity that holds it. Sorts
/// the world's brushes and the details into entities for that, and cuts those that need two lights.
void group_by_light(EntityList& list, const Shell& shell);

}  // namespace sectorkit::convert
