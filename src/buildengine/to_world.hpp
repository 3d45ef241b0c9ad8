#pragma once

#include "buildengine/art.hpp"
#include "buildengine/map.hpp"
#include "world/mend.hpp"

namespace sectorkit::buildengine {

/// The map at one unit to a texel: (x / 16, -y / 16, -z / 256). `blank` has the name, the place for
/// messages and the game, which is "blood", "duke" or "build".
[[nodiscard]] world::MendedWorld to_world(const Map& map, const Art& art, world::World blank);

}  // namespace sectorkit::buildengine
