#include <gmock/gmock.h>

#include "buildengine/to_world.hpp"
#include "support/build_writer.hpp"

namespace sectorkit::buildengine::effectors_test {
namespace {

using test::add_build_room;
using testing::ElementsAre;
using Kind = world::Mover::Kind;

constexpr int z_of(int height) { return -256 * height; }

/// Sector 1 lies between a low room and a high one.
Map three_rooms(int floor, int ceiling, std::int16_t lotag) {
  Map map;
  add_build_room(map, {0, 0, 0}, {128, 128, 96});
  add_build_room(map, {128, 0, 0}, {144, 128, 192});
  add_build_room(map, {144, 0, 64}, {256, 128, 192});
  map.sectors[1].floor.z = z_of(floor);
  map.sectors[1].ceiling.z = z_of(ceiling);
  map.sectors[1].lotag = lotag;
  return map;
}

world::World convert(const Map& map, const std::string& game = "duke") {
  return to_world(read_map(test::write_build_map(map), ""), Art(), {.where = "a.map", .game = game})
      .world;
}

std::vector<double> travels(const world::World& world) {
  std::vector<double> all;
  all.reserve(world.movers.size());
  for (const world::Mover& mover : world.movers) all.push_back(mover.travel);
  return all;
}

TEST(DukeDoors, OpenToTheirNearestNeighbours) {
  EXPECT_THAT(travels(convert(three_rooms(0, 0, 20))), ElementsAre(96));
  EXPECT_THAT(travels(convert(three_rooms(96, 96, 21))), ElementsAre(-32));
  EXPECT_THAT(travels(convert(three_rooms(80, 80, 22))), ElementsAre(16, -16));
  EXPECT_THAT(travels(convert(three_rooms(0, 96, 20))), ElementsAre());
  EXPECT_THAT(travels(convert(three_rooms(0, 0, 6))), ElementsAre());
  EXPECT_THAT(travels(convert(three_rooms(0, 0, 6), "build")), ElementsAre(96));
}

TEST(DukeDoors, FollowTheSpritesInThem) {
  Map map = three_rooms(0, 0, 20);
  map.sprites = {{.tile = 10, .sector = 1, .lotag = 512},
                 {.tile = 1, .sector = 1, .lotag = 10, .hitag = 90},
                 {.tile = 2, .sector = 1, .lotag = 7},
                 {.x = 16, .y = -1024, .tile = 135, .sector = 0, .lotag = 7},
                 {.tile = 135, .sector = 0, .lotag = 8}};
  const world::World world = convert(map);
  EXPECT_EQ(world.movers.at(0).speed, 240);
  EXPECT_EQ(world.movers[0].wait, 3);
  ASSERT_EQ(world.triggers.size(), 1);
  const world::Trigger& trigger = world.triggers[0];
  EXPECT_THAT(world.actions.at(trigger.action), ElementsAre(world::MoveId{0}));
  EXPECT_EQ(trigger.activation, world::Trigger::Activation::use);
  EXPECT_GT(right_of(in_space(trigger.to - trigger.from)).x, 0) << "its front is where it faces";
}

TEST(DukeLifts, GoToTheNextFloorAndACarHasRoomAllTheWay) {
  const world::World lift = convert(three_rooms(64, 192, 17));
  EXPECT_THAT(travels(lift), ElementsAre(-64));
  EXPECT_EQ(lift.movers[0].kind, Kind::lift);
  const world::World car = convert(three_rooms(0, 96, 19));
  EXPECT_THAT(travels(car), ElementsAre(64));
  EXPECT_EQ(car.sectors[1].ceiling.plane.height, 160);
  EXPECT_THAT(travels(convert(three_rooms(0, 96, 19), "build")), ElementsAre());
}

TEST(DukeEffectors, StartAFloorAtTheirOwnHeightUnlessTheyFaceNorth) {
  Map map = three_rooms(0, 192, 0);
  map.sprites = {{.z = z_of(64), .tile = 1, .sector = 1, .lotag = 31},
                 {.tile = 2, .sector = 1, .lotag = 7},
                 {.tile = 3, .sector = 0, .lotag = 7}};
  EXPECT_EQ(convert(map).sectors[1].floor.plane.height, 64);
  EXPECT_THAT(travels(convert(map)), ElementsAre(-64));
  EXPECT_EQ(convert(map).triggers.at(0).back, 0);
  map.sprites[0].angle = 1536;
  EXPECT_THAT(travels(convert(map)), ElementsAre(64));
}

TEST(FacingSprites, AreFourFifthsAsWideAsTheirTiles) {
  Map map = three_rooms(0, 96, 0);
  map.sprites = {{.x = 160, .y = -160}};
  Art art;
  art.add_tiles(test::make_art(0, {{40, 48}}), "");
  const world::Billboard billboard =
      to_world(map, art, {.game = "build"}).world.things.at(0).billboard;
  EXPECT_EQ(billboard.size, (world::Vec2{32, 48}));
  EXPECT_EQ(billboard.top_left, (world::Vec2{-16, 48}));
}

TEST(BloodSectors, StartInTheirStateAndListenToTheirChannel) {
  Map map = three_rooms(0, 96, 600);
  map.is_blood = true;
  map.sectors[1].motion = {
      .starts_on = true, .ceiling = {z_of(96), 0}, .travel_tenths = 20, .wait_tenths = 35};
  map.sectors[1].signals.receives = 101;
  map.walls[0].lotag = 20;
  map.walls[0].signals = {.sends = 100, .on_shot = true, .once = true};
  map.sprites = {{.lotag = 20, .signals = {.sends = 101, .receives = 100}}};
  const Map read = read_map(test::write_build_map(map), "");
  EXPECT_EQ(read.sectors[1].motion, map.sectors[1].motion);
  EXPECT_EQ(read.walls[0].signals, map.walls[0].signals);

  const world::World world = convert(map, "blood");
  EXPECT_EQ(world.sectors[1].ceiling.plane.height, 0);
  EXPECT_THAT(travels(world), ElementsAre(96));
  EXPECT_EQ(world.movers[0].speed, 48);
  EXPECT_EQ(world.movers[0].wait, 3.5);
  ASSERT_EQ(world.triggers.size(), 1);
  EXPECT_EQ(world.triggers[0].activation, world::Trigger::Activation::shoot);
  EXPECT_FALSE(world.triggers[0].repeats);
}

}  // namespace
}  // namespace sectorkit::buildengine::effectors_test
