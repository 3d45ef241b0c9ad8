#include "doom/assets/scrollers.hpp"

#include "doom/assets/textures.hpp"

namespace sectorkit::doom {

using geometry::Vec2;

Scrollers::Scrollers(const Level& level, play::Game game) : level_(level), game_(game) {
  if (game != play::Game::doom || level.has_hexen_specials()) return;
  constexpr int ceiling_scroller = 250;
  for (const Linedef& line : level.linedefs) {
    if (line.special != ceiling_scroller && line.special != 251 && line.special != 253) continue;
    const geometry::Segment segment = level.segment_of(line);
    const Vec2 way = in_units(segment.to - segment.from);
    Vec2& speed = planes_[{line.tag, line.special == ceiling_scroller}];
    speed = speed + Vec2{-way.x, way.y} * (tics_per_second / 32);
  }
}

Vec2 Scrollers::of_line(const Linedef& line) const {
  if (level_.has_hexen_specials()) {
    constexpr int first_scroller = 100;
    constexpr std::array<Vec2, 4> ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    const int way = line.special - first_scroller;
    return way < 0 || way > 3 ? Vec2() : ways[way] * (line.args[0] * tics_per_second / 64);
  }
  if (line.special == 48) return {tics_per_second, 0};
  if (line.special == (game_ == play::Game::heretic ? 99 : 85)) return {-tics_per_second, 0};
  if (line.special != 255 || line.front == no_index) return {};
  const Sidedef& side = level_.sidedefs[line.front];
  return Vec2{-1.0 * side.offset_x, 1.0 * side.offset_y} * tics_per_second;
}

Vec2 Scrollers::of_plane(const Sector& sector, bool is_ceiling) const {
  const auto found = planes_.find({sector.tag, is_ceiling});
  return found == planes_.end() ? Vec2() : found->second;
}

}  // namespace sectorkit::doom
