#include "doom/assets/sector_lights.hpp"

#include <algorithm>
#include <cmath>

namespace sectorkit::doom {
namespace {

using world::Flicker;

Flicker flicker_of(const Level& level, play::Game game, int special) {
  // ZDoom's own formats number Doom's specials from 65, and Boom adds flags above the fifth bit.
  const int kind = level.has_hexen_specials() ? (special & 0xff) - 64
                   : game == play::Game::doom ? special & 31
                                              : special;
  switch (kind) {
    case 1:
      return Flicker::flash;
    case 2:
    case 4:
    case 13:
      return Flicker::fast_strobe;
    case 3:
    case 12:
      return Flicker::slow_strobe;
    case 8:
      return Flicker::glow;
    case 17:
      return Flicker::fire;
    default:
      return Flicker::none;
  }
}

}  // namespace

// The engines choose one of 32 evenly darker colour maps: four further for each 16 of light that
// are missing, and 1280 / distance back. A fixed light can only be right at one distance.
float brightness(double light) {
  constexpr double usual_distance = 192;
  const double level = std::clamp(light, 0.0, 255.0);
  const double colour_map = (15 - std::floor(level / 16)) * 4 - 1280 / usual_distance;
  // In the dark a player sees only what is nearer than that.
  const double nearby = 0.06 + level / 1024;
  return static_cast<float>(std::clamp(1 - colour_map / 32, nearby, 1.0));
}

std::vector<SectorFlicker> flickers_of(const Level& level, play::Game game) {
  std::vector<SectorFlicker> flickers(level.sectors.size());
  for (const Linedef& line : level.linedefs) {
    if (line.front == no_index || line.back == no_index) continue;
    const std::uint32_t front = level.sector_of(line.front);
    const std::uint32_t back = level.sector_of(line.back);
    const int step = level.sectors[front].light - level.sectors[back].light;
    int& drop = flickers[step > 0 ? front : back].drop;
    drop = std::max(drop, std::abs(step));
  }
  for (std::size_t i = 0; i < flickers.size(); ++i) {
    auto& [kind, drop] = flickers[i];
    kind = flicker_of(level, game, level.sectors[i].special);
    const bool strobes = kind == Flicker::fast_strobe || kind == Flicker::slow_strobe;
    if (strobes && drop == 0) drop = level.sectors[i].light;
    if (kind == Flicker::fire) drop = std::min(drop - 16, 48);
    if (kind == Flicker::none || drop <= 0) flickers[i] = {};
  }
  return flickers;
}

}  // namespace sectorkit::doom
