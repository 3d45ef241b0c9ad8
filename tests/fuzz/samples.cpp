#include "fuzz/samples.hpp"

#include "base/byte_writer.hpp"

namespace sectorkit::fuzz {
namespace {

using test::MapBuilder;
using test::SectorId;

void give_action(MapBuilder& map, SectorId front, SectorId back, int special,
                 const std::array<int, 5>& args) {
  doom::Linedef& line = map.level().linedefs[map.trigger(front, back, special)];
  line.args = args;
  constexpr std::uint32_t repeats_on_use = 0x600;
  line.flags |= repeats_on_use;
}

}  // namespace

MapBuilder machine_hall(doom::Format format) {
  MapBuilder map;
  map.level().format = format;
  const SectorId hall = map.room({0, 0}, {256, 128});
  const SectorId door = map.room({256, 0}, {272, 128}, 0, 0);
  const SectorId lift = map.room({272, 0}, {336, 128}, 64, 192);
  const SectorId step = map.room({0, 128}, {64, 192});
  const SectorId top = map.polygon({{0, 192}, {64, 192}, {40, 300}}, 0, 256);
  map.pillar(hall, {100, 40}, {120, 60});
  map.level().sectors[lift].tag = 1;
  map.level().sectors[step].tag = 2;
  map.level().sectors[top].tag = 3;
  map.level().sectors[top].ceiling_flat = "F_SKY1";
  if (format == doom::Format::doom) {
    map.trigger(hall, door, 1);
    map.trigger(door, lift, 62, 1);
    map.trigger(hall, step, 7, 2);
    map.trigger(step, top, 97, 1);
  } else {
    map.level().udmf_namespace = "zdoom";
    give_action(map, hall, door, 12, {0, 16, 150});
    give_action(map, door, lift, 62, {1, 32, 105});
    give_action(map, hall, step, 217, {2, 8, 16});
    give_action(map, step, top, 23, {3, 8, 40});
  }
  map.thing({32, 32}, 1, 90);
  map.thing({300, 64}, 14);
  map.thing({30, 220}, 3001);
  return map;
}

MapBuilder sloped_rooms(doom::Format format) {
  MapBuilder map;
  map.level().format = format;
  map.level().udmf_namespace = "zdoom";
  const SectorId low = map.room({0, 0}, {128, 128});
  const SectorId ramp = map.room({128, 0}, {256, 128}, 48, 160);
  const SectorId wedge = map.polygon({{0, 128}, {128, 128}, {64, 200}});
  const SectorId control = map.room({256, 0}, {288, 128}, 64, 80);
  map.level().sectors[low].tag = 1;
  give_action(map, ramp, low, 181, {1, 2});
  give_action(map, control, ramp, 160, {1, 1, 0, 128});
  give_action(map, wedge, low, 208, {0, 128});
  doom::Level& level = map.level();
  level.sidedefs[level.linedefs[map.line_between(wedge, low)].front].middle = "MIDBARS1";
  level.linedefs[map.line({32, 32}, {48, 32}, low)].special = 5;
  map.thing({16, 16}, 1);
  for (const int type : {9500, 9503, 9510}) {
    map.thing({64, 150}, type, 30);
    level.things.back().args = {100};
  }
  map.thing({64, 200}, 1504);
  level.things.back().height = 24;
  return map;
}

Blob vga_palette() {
  ByteWriter palette;
  for (int i = 0; i < 768; ++i) palette.u8(i * 7 % 64);
  return palette.finish();
}

Blob patch_lump(int width, int height) {
  ByteWriter lump;
  lump.u16le(width).u16le(height).u32le(0);
  for (int x = 0; x < width; ++x) lump.u32le(8 + 4 * width);
  for (const int row : {0, 3}) lump.u8(row).u8(2).u8(0).u8(10).u8(20).u8(0);
  return lump.u8(255).finish();
}

Blob texture_list(int count, bool is_strife) {
  const std::size_t unused = is_strife ? 0 : 4;
  ByteWriter list;
  list.u32le(1).u32le(8).name("STARTAN3", 8).u32le(0).u16le(16).u16le(24);
  list.name("", unused).u16le(count);
  for (int i = 0; i < count; ++i) list.u16le(i % 16).u16le(-1).u16le(i % 2).name("", unused);
  return list.finish();
}

}  // namespace sectorkit::fuzz
