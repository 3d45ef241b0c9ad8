// Dark Forces' LEV, O and INF files, with their pictures.

#include "base/byte_writer.hpp"
#include "fuzz/uses.hpp"
#include "support/jedi_writer.hpp"

namespace sectorkit::fuzz::jedi_level_fuzzer {
namespace {

constexpr const char* objects = R"(O 1.1
/* A comment. */ OBJECTS 3
FME: A.FME
SPR: A.WAX
CLASS: SPRITE DATA: 0 X: 8 Y: 0 Z: 8 PCH: 0 YAW: 0
CLASS: SPIRIT DATA: 0 X: 4 Y: 0 Z: 4 PCH: 0 YAW: 90 ROL: 0 DIFF: 1
SEQ
LOGIC: PLAYER # Another.
SEQEND
CLASS: FRAME DATA: 0 X: 20.5 Y: -2 Z: 4 PCH: 0 YAW: 0
TYPE: ITEM SHIELD
)";

constexpr const char* script = R"(INF 1.0
item: sector name: a
class: elevator move_fc
stop: @1 hold
stop: b 2
slave: b
message: 1 b(0) next_stop
item: sector name: b
class: elevator door_mid
event_mask: 0
item: line name: a num: 1
class: trigger switch1
client: a
)";

/// A frame with a packed cell of one pixel, `start` bytes into its file.
ByteWriter& put_frame(ByteWriter& file, int start) {
  file.u32le(0).u32le(-1).u32le(0).u32le(start + 32).name("", 16);
  return file.u32le(1).u32le(1).u32le(1).name("", 12).u32le(28).u8(1).u8(7);
}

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
  level.sectors[0].name = "a";
  level.sectors[1].name = "b";
  level.palette = "A.PAL";
  return level;
}

Parts files_of(const jedi::Level& level) {
  ByteWriter fme;
  ByteWriter wax;
  wax.name("", 32).u32le(36).u32le(65536).u32le(65536).name("", 20).u32le(68).name("", 16).u32le(
      88);
  return {{"A.LEV", text(test::write_lev(level))},
          {"A.O", text(objects)},
          {"A.INF", text(script)},
          {"A.PAL", text(std::string(768, '\1'))},
          {"A.FME", put_frame(fme, 0).finish()},
          {"A.WAX", put_frame(wax, 88).finish()},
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
