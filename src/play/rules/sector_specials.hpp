#pragma once

#include "play/rules/rules.hpp"

// What the special of a sector does to a player on its floor.
namespace sectorkit::play {

/// A sector's special in the numbers of Doom's format, which the functions below take.
[[nodiscard]] int doom_sector_special(const doom::Level& level, const Rules& rules,
                                      std::uint32_t sector);

/// Each 32 tics.
[[nodiscard]] int damage_of(Game game, int special);
[[nodiscard]] bool ends_level(Game game, int special);
[[nodiscard]] bool is_secret(Game game, int special);

}  // namespace sectorkit::play
