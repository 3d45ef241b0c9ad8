#pragma once

#include <cstdint>

#include "geometry/vector.hpp"
#include "play/rules/things.hpp"

namespace sectorkit::check {

/// In map units. Standpoints that are closer than this add nothing to a search.
inline constexpr int standpoint_spacing = 16;
using play::player_size;
/// Above a standing player's feet, in map units.
inline constexpr int eye_height = 41;

/// A place where a player's centre can be.
struct Standpoint {
  geometry::Vec2 at;
  std::uint32_t sector = 0;
  /// The greatest height of the feet there. A floor that only sinks is never stood on at its top,
  /// unless there is a way up.
  int highest = 0;
  bool is_reached_alone = true;  ///< In single player.
};

}  // namespace sectorkit::check
