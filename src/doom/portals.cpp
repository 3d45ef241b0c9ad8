#include "doom/portals.hpp"

#include <algorithm>

namespace sectorkit::doom {
namespace {

bool is_hexen_style_portal(const Linedef& line) {
  constexpr int sector_set_portal = 57;
  constexpr int line_set_portal = 156;
  constexpr int line_quick_portal = 301;
  constexpr int linked_plane = 6;
  constexpr int only_visual = 0;
  return (line.special == sector_set_portal && line.args[1] == linked_plane) ||
         (line.special == line_set_portal && line.args[2] != only_visual) ||
         line.special == line_quick_portal;
}

/// Eternity's: linked ceilings and floors with their anchors, and linked lines with theirs.
bool is_doom_style_portal(const Linedef& line) {
  return (line.special >= 358 && line.special <= 361) || line.special == 376 || line.special == 377;
}

/// Portal_Define, of the linked type.
bool is_eternity_portal(const Linedef& line) { return line.special == 300 && line.args[1] == 5; }

}  // namespace

bool has_linked_portals(const Level& level) {
  const bool is_hexen_style = level.has_hexen_specials();
  return std::ranges::any_of(level.linedefs, [&](const Linedef& line) {
    return is_hexen_style ? is_hexen_style_portal(line) || is_eternity_portal(line)
                          : is_doom_style_portal(line);
  });
}

}  // namespace sectorkit::doom
