#pragma once

#include <cstdint>

#include "convert/textures/materials.hpp"

namespace sectorkit::convert::quake2 {

enum Content : std::uint32_t {
  window = 0x2,
  slime = 0x10,
  water = 0x20,
  mist = 0x40,
  player_clip = 0x10000,
  monster_clip = 0x20000,
  detail = 0x8000000,
  ladder = 0x20000000,
};

enum Surface : std::uint32_t {
  sky = 0x4,
  warp = 0x8,
  one_third_opaque = 0x10,
  two_thirds_opaque = 0x20,
  flowing = 0x40,
  not_drawn = 0x80,
  alpha_test = 0x2000000,  ///< Of later engines; the original ignores it.
};

struct Flags {
  std::uint32_t contents = 0;
  std::uint32_t surface = 0;
};

[[nodiscard]] constexpr Flags flags_of(Use use) {
  constexpr Flags flags[] = {{}, {0, alpha_test}, {0, sky}, {water, warp}};
  return flags[static_cast<int>(use)];
}

}  // namespace sectorkit::convert::quake2
