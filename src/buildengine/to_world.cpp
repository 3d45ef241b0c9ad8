#include "buildengine/to_world.hpp"

#include "buildengine/sectors.hpp"
#include "buildengine/sprites.hpp"

namespace sectorkit::buildengine {

world::MendedWorld to_world(const Map& map, const Art& art, world::World blank) {
  world::MendedWorld level{std::move(blank)};
  Painter painter(map, art, level.world);
  add_sectors(map, painter, level.world);
  mend_sectors(level);
  add_sprites(map, painter, level);
  if (art.has_tiles() && !art.palette()) {
    level.world.notices.push_back(std::string("tiles cannot be drawn without ") +
                                  (map.is_blood ? "BLOOD.PAL, from BLOOD.RFF" : "PALETTE.DAT"));
  }
  return level;
}

}  // namespace sectorkit::buildengine
