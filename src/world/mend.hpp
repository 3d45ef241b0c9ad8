#pragma once

#include <string_view>
#include <vector>

#include "world/world.hpp"

namespace sectorkit::world {

/// A fault that the games tolerate.
struct Flaw {
  struct Kind {
    std::string_view noun;    ///< As `World::repairs` counts it.
    std::string_view remedy;  ///< A sentence on what is wrong, and what is done about it.
  };

  Kind kind;
  std::uint32_t sector = no_index;
  std::uint32_t wall = no_index;  ///< Counted within its sector.
};

/// "sector 3, wall 2: unreturned link".
[[nodiscard]] std::string describe(const Flaw& flaw);

/// A world, and where its source was at fault.
struct MendedWorld {
  World world;
  std::vector<Flaw> flaws;

  /// Lists a flaw, and counts it among the world's repairs.
  void note(const Flaw& flaw) {
    flaws.push_back(flaw);
    ++world.repairs[std::string(flaw.kind.noun)];
  }
};

/// For engines whose sectors each have their own walls, and which see from link to link rather
/// than through space. Turns backward sectors round, drops walls without length and sectors
/// without area, and links the sectors on either side of a stretch that has no width.
void mend_sectors(MendedWorld& level);

}  // namespace sectorkit::world
