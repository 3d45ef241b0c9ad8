#pragma once

#include "doom/level.hpp"

namespace sectorkit::doom {

/// Whether the level has a portal that leads sight to another place, in GZDoom or Eternity.
[[nodiscard]] bool has_linked_portals(const Level& level);

}  // namespace sectorkit::doom
