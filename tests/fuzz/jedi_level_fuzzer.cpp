// Dark Forces' LEV and O files, with the sizes of their pictures.

#include "fuzz/uses.hpp"
#include "support/jedi_writer.hpp"

namespace sectorkit::fuzz::jedi_level_fuzzer {
namespace {

constexpr const char* objects = R"(O 1.1
/* A comment. */ OBJECTS 2
CLASS: SPIRIT DATA: 0 X: 4 Y: 0 Z: 4 PCH: 0 YAW: 90 ROL: 0 DIFF: 1
SEQ
LOGIC: PLAYER # Another.
SEQEND
CLASS: FRAME DATA: 0 X: 20.5 Y: -2 Z: 4 PCH: 0 YAW: 0
TYPE: ITEM SHIELD
)";

/// A room with a liquid and a sign, and one with a sky and a platform.
jedi::Level sample() {
  jedi::Level level;
  test::add_jedi_room(level, {0, 0, 0}, {128, 128, 128});
  test::add_jedi_room(level, {128, 0, 16}, {256, 128, 96});
  level.sectors[0].second_altitude = 2;
  level.sectors[0].walls[0].sign = {0, 2, -2};
  level.sectors[0].walls[1].flags = jedi::Wall::middle_on_adjoin;
  level.sectors[1].second_altitude = -3;
  level.sectors[1].flags = jedi::Sector::sky;
  return level;
}

Parts files_of(const jedi::Level& level) {
  return {{"A.LEV", text(test::write_lev(level))},
          {"A.O", text(objects)},
          {"WALL.BM", test::make_bm(2, 3, "abcdef")}};
}

}  // namespace

void consume(const Blob& input) {
  const Parts files = unbundle(input);
  use_world(stack_of(files), part(files, "USE").text());
}

std::vector<Seed> seeds() {
  std::vector<Seed> all;
  add_world_seeds(all, "rooms", files_of(sample()));
  return all;
}

}  // namespace sectorkit::fuzz::jedi_level_fuzzer
