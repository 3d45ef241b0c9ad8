#include "buildengine/map.hpp"

#include <gmock/gmock.h>

#include <functional>

#include "sectorkit/error.hpp"
#include "support/build_writer.hpp"

namespace sectorkit::buildengine::map_test {
namespace {

using test::write_build_map;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Two rooms, with a value of its own in each field that this version stores.
Map sample(int version, bool is_blood = false) {
  Map map{.is_blood = is_blood, .version = version};
  test::add_build_room(map, {0, 0, 0}, {128, 128, 96});
  test::add_build_room(map, {128, 0, 8}, {256, 128, 80});
  const int records = is_blood ? 7 : version;
  const auto from = [&](int first, int value) {
    return static_cast<std::uint8_t>(records >= first ? value : 0);
  };
  map.start.angle = 1536;
  map.sectors[1].ceiling = {-20480, 0x43, 300, 1024, -5, from(5, 2), from(4, 3), from(4, 4)};
  map.sectors[1].floor = {-2048, 0x16, 301, -2048, 6, from(5, 7), from(4, 8), from(4, 9)};
  map.sectors[1].lotag = 10;
  map.sectors[1].hitag = -11;
  Wall& wall = map.walls[1];
  wall = {wall.x,      wall.y, wall.next, wall.opposite, wall.neighbour, 0x91, 400, 401, -12,
          from(6, 13), 14,     15,        from(4, 16),   from(4, 17),    18,   19};
  Sprite sprite{100, -200, -300, 0x91, 500, -20, from(6, 21), 22, 23, 0, 0, 1, 512, 24, 25};
  if (records >= 6) {
    sprite.flags |= Sprite::invisible;
    sprite.x_offset = -26;
    sprite.y_offset = 27;
  }
  sprite.data = is_blood ? 28 : 0;
  map.sprites = {sprite, {}, sprite};
  return map;
}

void expect_round_trip(const Map& map) {
  SCOPED_TRACE(map.format());
  const Blob file = write_build_map(map);
  EXPECT_TRUE(is_map(file));
  const Map read = read_map(file, "a.map");
  EXPECT_EQ(read.format(), map.format());
  EXPECT_EQ(read.start, map.start);
  EXPECT_EQ(read.sectors, map.sectors);
  EXPECT_EQ(read.walls, map.walls);
  EXPECT_EQ(read.sprites, map.sprites);
}

void expect_refusal(const Blob& file, const std::string& message) {
  EXPECT_THAT([&] { (void)read_map(file, "a.map"); },
              ThrowsMessage<InputError>(HasSubstr(message)));
}

TEST(BuildMap, ReadsEveryVersion) {
  for (int version = 3; version <= 9; ++version) expect_round_trip(sample(version));
}

TEST(BuildMap, ReadsBloodsVersions) {
  Map map = sample(6, true);
  expect_round_trip(map);
  map.minor_version = 3;
  EXPECT_EQ(map.format(), "Blood 6.03");
  expect_round_trip(map);
  expect_round_trip(sample(7, true));
}

TEST(BuildMap, OldSlopesCountOnlyWithTheirFlag) {
  Map map = sample(6);
  map.sectors[0].floor.slope = 3200;
  EXPECT_EQ(read_map(write_build_map(map), "").sectors[0].floor.slope, 0);
}

TEST(BuildMap, KeepsVersionThreesGeometryIfItsSpritesHaveAnotherSize) {
  const Blob file = write_build_map(sample(3));
  const Map map = read_map(file.slice(0, file.size() - 6), "");
  EXPECT_EQ(map.walls, sample(3).walls);
  EXPECT_EQ(map.unread_sprites, 3);
}

TEST(BuildMap, IsToldFromAQuakeMap) {
  const Blob quake = Blob::own(std::string("{\n\"classname\" \"worldspawn\"\n}\n"));
  EXPECT_FALSE(is_map(quake));
  expect_refusal(quake, "a.map: is not a Build or Blood map");
  expect_refusal(write_build_map(sample(10)), "Build 10; only versions 3 to 9");
}

TEST(BuildMap, NamesTheRecordAtFault) {
  const auto damaged = [](const std::function<void(Map&)>& damage) {
    Map map = sample(7);
    damage(map);
    return write_build_map(map);
  };
  expect_refusal(damaged([](Map& map) { map.sectors[1].wall_count = 5; }),
                 "a.map, sector 1: has walls 4 to 8, but the map has 8 walls");
  expect_refusal(damaged([](Map& map) { map.sectors[1].first_wall = 3; }),
                 "sector 1: has wall 3, which is another sector's");
  expect_refusal(damaged([](Map& map) { map.walls[2].next = 5; }), "wall 2: leads to wall 5");
  expect_refusal(damaged([](Map& map) { map.walls[3].next = 1; }),
                 "wall 3: leads to wall 1 as another does, so a loop of sector 0 never closes");
  expect_refusal(damaged([](Map& map) { map.walls[0].neighbour = 2; }),
                 "wall 0: borders on sector 2");
  expect_refusal(write_build_map(sample(7)).slice(0, 140), "ends inside wall 1 of 8");
}

TEST(BuildMap, BloodsChecksumCoversEveryByte) {
  const Blob file = write_build_map(sample(7, true));
  for (std::size_t i = 4; i < file.size(); i += 7) {
    std::string bytes(file.text());
    bytes[i] ^= 1;
    expect_refusal(Blob::own(bytes), "checksum");
  }
}

TEST(BuildMap, EveryShortenedFileIsRefused) {
  for (const Map& map : {sample(4), sample(5), sample(7), sample(6, true)}) {
    const Blob file = write_build_map(map);
    for (std::size_t size = 0; size < file.size(); ++size) {
      expect_refusal(file.slice(0, size), "a.map");
    }
  }
}

}  // namespace
}  // namespace sectorkit::buildengine::map_test
