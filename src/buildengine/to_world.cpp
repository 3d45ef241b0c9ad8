#include "buildengine/to_world.hpp"

#include "buildengine/effectors.hpp"
#include "buildengine/sectors.hpp"
#include "buildengine/sprites.hpp"

namespace sectorkit::buildengine {
namespace {

constexpr world::Flaw::Kind wrong_opposite{"wrong opposite wall",
                                           "lies opposite a wall that the map does not have"};

void note_flaws(const Map& map, world::MendedWorld& level) {
  for (std::uint32_t s = 0; s < map.sectors.size(); ++s) {
    const std::size_t count = map.sectors[s].wall_count;
    for (std::uint32_t w = 0; w < count; ++w) {
      const int opposite = map.walls[map.sectors[s].first_wall + w].opposite;
      if (opposite < -1 || opposite >= std::ssize(map.walls)) level.note({wrong_opposite, s, w});
    }
  }
}

}  // namespace

world::MendedWorld to_world(const Map& map, const Art& art, world::World blank) {
  world::MendedWorld level{std::move(blank)};
  Painter painter(map, art, level.world);
  add_sectors(map, painter, level.world);
  note_flaws(map, level);
  mend_sectors(level);
  add_sprites(map, painter, level);
  world::Wiring wiring(level.world, motions_of(map, level.world.game));
  add_signals(map, level.world.game, wiring);
  std::move(wiring).finish();
  for (const std::string& notice : art.notices()) level.world.notices.push_back(notice);
  if (art.has_tiles() && !art.palette()) {
    level.world.notices.push_back(std::string("tiles cannot be drawn without ") +
                                  (map.is_blood ? "BLOOD.PAL, from BLOOD.RFF" : "PALETTE.DAT"));
  }
  return level;
}

}  // namespace sectorkit::buildengine
