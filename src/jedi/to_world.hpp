#pragma once

#include <span>

#include "archive/stack.hpp"
#include "jedi/inf.hpp"
#include "jedi/level.hpp"
#include "jedi/objects.hpp"
#include "world/mend.hpp"

namespace sectorkit::jedi {

/// The level at one unit to a texel: (8 x, 8 z, -8 altitude). Pictures and the palette come from
/// `stack`. `blank` has the name, the place for messages and the game.
[[nodiscard]] world::MendedWorld to_world(const Level& level, std::span<const Object> objects,
                                          std::span<const InfItem> items,
                                          const archive::Stack& stack, world::World blank);

}  // namespace sectorkit::jedi
