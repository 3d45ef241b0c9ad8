#include "play/specials/risen3d_wiring.hpp"

#include <map>

namespace sectorkit::play {

bool offers_flats(const doom::Level& level, const doom::Linedef& line) {
  return line.special == risen3d_flats_special && line.front != no_index && !has_height_tag(line) &&
         !level.has_hexen_specials();
}

std::vector<std::uint32_t> find_flat_controls(const doom::Level& level) {
  std::map<int, std::uint32_t> by_tag;
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    const doom::Linedef& line = level.linedefs[i];
    if (offers_flats(level, line) && line.tag != 0) by_tag.emplace(line.tag, i);
  }
  std::vector<std::uint32_t> controls(level.sectors.size(), no_index);
  for (std::uint32_t sector = 0; sector < controls.size(); ++sector) {
    const auto found = by_tag.find(level.sectors[sector].tag);
    if (found != by_tag.end() && level.sector_of(level.linedefs[found->second].front) != sector) {
      controls[sector] = found->second;
    }
  }
  return controls;
}

}  // namespace sectorkit::play
