#pragma once

#include <map>

#include "doom/map/level.hpp"
#include "geometry/vector.hpp"
#include "sectorkit/game.hpp"

namespace sectorkit::doom {

/// The textures that scroll at a steady speed from the start. Each speed is what a second adds to
/// their offsets, in map units.
class Scrollers {
 public:
  Scrollers(const Level& level, play::Game game);

  /// Of its front side.
  [[nodiscard]] geometry::Vec2 of_line(const Linedef& line) const;
  [[nodiscard]] geometry::Vec2 of_plane(const Sector& sector, bool is_ceiling) const;

 private:
  const Level& level_;
  play::Game game_;
  std::map<std::pair<int, bool>, geometry::Vec2> planes_;  ///< By tag, and whether a ceiling.
};

}  // namespace sectorkit::doom
