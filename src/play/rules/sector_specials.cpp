#include "play/rules/sector_specials.hpp"

#include <array>

namespace sectorkit::play {

int doom_sector_special(const doom::Level& level, const Rules& rules, std::uint32_t sector) {
  const int special = level.sectors[sector].special;
  if (rules.game == Game::hexen) return 0;
  if (!level.has_hexen_specials()) return special;
  // ZDoom numbers Doom's from 65, and has Boom's flags three bits higher.
  const int kind = (special & 0xff) - 64;
  return (kind >= 1 && kind <= 17 ? kind : 0) | (special & 0x700) >> 3;
}

int damage_of(Game game, int special) {
  if (game == Game::heretic)
    return special == 7 ? 4 : special == 4 || special == 5 ? 10 : special == 16 ? 16 : 0;
  if (special >= 32) return std::array{0, 5, 10, 20}[special >> 5 & 3];
  return special == 7                                     ? 5
         : special == 5                                   ? 10
         : special == 4 || special == 11 || special == 16 ? 20
                                                          : 0;
}

bool ends_level(Game game, int special) { return special == 11 && game == Game::doom; }

bool is_secret(Game game, int special) {
  return special == 9 || (game == Game::doom && (special & 0x80) != 0);
}

}  // namespace sectorkit::play
