// Build's and Blood's maps, with the sizes of their tiles.

#include <zlib.h>

#include "base/byte_writer.hpp"
#include "buildengine/blood_map.hpp"
#include "fuzz/uses.hpp"
#include "support/build_writer.hpp"

namespace sectorkit::fuzz::build_map_fuzzer {
namespace {

using buildengine::Map;
using buildengine::Plane;
using buildengine::Wall;

/// No change to a Blood map would get past its checksum.
Blob with_right_checksum(const Blob& map) {
  const Blob body = map.slice(0, map.size() - 4);
  return ByteWriter()
      .text(body.text())
      .u32le(crc32_z(0, body.bytes().data(), body.size()))
      .finish();
}

/// Two rooms side by side with a slope and a grating, one above, and a sprite of each shape.
Map sample(int version, bool is_blood = false) {
  Map map{.is_blood = is_blood, .version = version};
  test::add_build_room(map, {0, 0, 0}, {128, 128, 128});
  test::add_build_room(map, {128, 0, 16}, {256, 128, 96});
  test::add_build_room(map, {0, 0, 128}, {128, 128, 256});
  map.sectors[1].floor.flags = Plane::sloped | Plane::aligned_to_first_wall;
  map.sectors[1].floor.slope = 512;
  map.sectors[1].ceiling.flags = Plane::sky;
  map.sectors[0].ceiling.flags = map.sectors[2].floor.flags = Plane::joined | Plane::masked;
  map.walls[1].flags = Wall::masked | Wall::bottom_swap;
  for (std::uint16_t shape = 0; shape < 4; ++shape) {
    map.sprites.push_back({.x = 400 * (shape + 1),
                           .y = -1000,
                           .z = -4096,
                           .flags = static_cast<std::uint16_t>(shape << 4 | 1),
                           .tile = 1,
                           .y_offset = 2,
                           .angle = 100,
                           .lotag = static_cast<std::int16_t>(shape == 0 ? 1 : 0)});
  }
  return map;
}

Parts files_of(const Map& map) {
  return {{"A.MAP", test::write_build_map(map)}, {"A.ART", test::make_art(0, {{4, 4}, {6, 5}})}};
}

}  // namespace

void consume(const Blob& input) {
  Parts files = unbundle(input);
  for (archive::Lump& file : files) {
    if (buildengine::is_blood_map(file.data)) file.data = with_right_checksum(file.data);
  }
  use_world(stack_of(files), part(files, "USE").text());
}

std::vector<Seed> seeds() {
  std::vector<Seed> all;
  add_world_seeds(all, "build-9", files_of(sample(9)));
  add_world_seeds(all, "blood-6", files_of(sample(6, true)));
  all.push_back({"blood-7", for_use("check", files_of(sample(7, true)))});
  for (const int version : {3, 4, 5, 6, 7}) {
    all.push_back({"build-" + std::to_string(version),
                   for_use("check", files_of(sample(version)) + Parts{{"GAME.CON"}})});
  }
  return all;
}

}  // namespace sectorkit::fuzz::build_map_fuzzer
