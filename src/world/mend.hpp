#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "world/world.hpp"

namespace sectorkit::world {

/// A fault that the games tolerate.
struct Flaw {
  struct Kind {
    std::string_view noun;     ///< As `World::repairs` counts it.
    std::string_view says;     ///< What follows the record's name in a sentence.
    bool is_harmless = false;  ///< Whether the game plays as if it were not there.
  };

  Kind kind;
  std::uint32_t sector = no_index;
  std::uint32_t wall = no_index;  ///< Counted within its sector.
  std::uint32_t sprite = no_index;
  std::optional<Vec3> place;  ///< `MendedWorld::note` finds that of a sector or a wall.
};

/// "wall 2 of sector 3 has no length".
[[nodiscard]] std::string describe(const Flaw& flaw);

/// A world, and where its source was at fault.
struct MendedWorld {
  World world;
  std::vector<Flaw> flaws;

  /// Lists a flaw, and counts it among the world's repairs.
  void note(Flaw flaw);
};

/// For engines whose sectors each have their own walls, and which see from link to link rather
/// than through space. Turns backward sectors round, drops walls without length and sectors
/// without area, and links the sectors on either side of a stretch that has no width.
void mend_sectors(MendedWorld& level);

}  // namespace sectorkit::world
