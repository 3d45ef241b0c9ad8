#include "doom/map/portals.hpp"

#include "base/number_ranges.hpp"

namespace sectorkit::doom {
namespace {

bool hexen_special_keeps_walls(const Linedef& line) {
  constexpr int sector_set_portal = 57;
  constexpr int line_set_portal = 156;
  constexpr int static_init = 190;
  constexpr int portal_define = 300;
  // Each has kinds that only change the picture.
  switch (line.special) {
    case sector_set_portal:
      return is_among(line.args[1], {{0, 5}});
    case line_set_portal:
      return line.args[2] == 0;
    case static_init:  // Gravity, colour, damage, a sector link, a sky.
      return is_among(line.args[1], {{0, 3}, {255, 255}});
    case portal_define:
      return is_among(line.args[1], {{0, 4}});
    default:  // The rest of ZDoom's and Eternity's, and dsda-doom's own.
      return is_among(line.special, {{0, 284}, {2701, 2704}});
  }
}

/// ID24 leaves 270 and 273 to 1023 to the ports, and only Eternity has portals there. The gaps are
/// its ExtraData (270, 401), its linked portals (358 to 361, 376, 377), its portals with arguments
/// (456, 486, 491, 492) and the numbers that it has yet to use, with Strife's moving wall (666).
/// ZokumBSP has 998 and 999.
bool doom_special_keeps_walls(int special) {
  return special < 270 || special > 1023 ||
         is_among(special, {{271, 357},
                            {362, 375},
                            {378, 400},
                            {402, 455},
                            {457, 485},
                            {487, 490},
                            {493, 503},
                            {998, 999}});
}

}  // namespace

bool keeps_walls(const Level& level, const Linedef& line) {
  return level.has_hexen_specials() ? hexen_special_keeps_walls(line)
                                    : doom_special_keeps_walls(line.special);
}

}  // namespace sectorkit::doom
