#pragma once

#include <optional>
#include <string>
#include <vector>

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// What a linedef asks of the node builder, by ZokumBSP's and ELFBSP's tags and specials.
struct BuilderEffect {
  std::uint32_t linedef = 0;
  bool stays_whole = false;
  bool hides_front = false;  ///< Gets no seg there.
  bool hides_back = false;
  bool leaves_blockmap = false;
  bool blocks_sight = false;
  std::optional<std::uint16_t> angle;  ///< For its segs. 65536 is a full turn.
  bool is_angle_added = false;         ///< To their own.
};

/// In order of linedef. Ordinary levels use the same tags, so a tag counts only if no line with an
/// action has it. The builders' own specials are no actions. UDMF has no such effects.
[[nodiscard]] std::vector<BuilderEffect> builder_effects(const Level& level);

/// As in "linedef 7: not split, not in the blockmap".
[[nodiscard]] std::string describe(const BuilderEffect& effect);

}  // namespace sectorkit::doom
