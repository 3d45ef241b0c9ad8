#include <gmock/gmock.h>

#include "base/byte_writer.hpp"
#include "jedi/to_world.hpp"
#include "sectorkit/error.hpp"
#include "support/jedi_writer.hpp"

namespace sectorkit::jedi::elevators_test {
namespace {

using test::add_jedi_room;
using testing::ElementsAre;

class Elevators : public testing::Test {
 protected:
  Elevators() {
    add_jedi_room(level, {0, 0, 0}, {128, 128, 96});
    add_jedi_room(level, {128, 0, 0}, {144, 128, 80});
    add_jedi_room(level, {144, 0, 40}, {256, 128, 192});
    level.sectors[0].name = "hall";
    level.sectors[1].name = "Gate";
    level.sectors[2].name = "ledge";
  }

  [[nodiscard]] world::World convert(const std::string& items,
                                     const std::string& objects = "") const {
    return to_world(level, read_objects("O 1.1\n" + objects, ""),
                    read_inf("/* A note. */\nINF 1.0\nitems 1\n" + items, ""), stack, {.name = "A"})
        .world;
  }

  static std::string gate(const std::string& lines) {
    return "item: sector name: gate\nseq\n" + lines + "\nseqend\n";
  }

  Level level;
  archive::Stack stack;
};

TEST_F(Elevators, DoorIsStoredOpenAndStartsShut) {
  const world::World by_item = convert(gate("class: elevator door"));
  level.sectors[1].flags = Sector::door;
  for (const world::World& world : {by_item, convert("")}) {
    EXPECT_EQ(world.sectors[1].ceiling.plane.height, 0);
    ASSERT_EQ(world.movers.size(), 1);
    EXPECT_EQ(world.movers[0].travel, 80);
    EXPECT_EQ(world.movers[0].speed, 240);
    EXPECT_EQ(world.movers[0].wait, 4);
    EXPECT_TRUE(world.triggers.empty());
  }
}

TEST_F(Elevators, DoorInTwoHalvesMeetsInTheMiddle) {
  const world::World world = convert(gate("CLASS: ELEVATOR DOOR_MID"));
  EXPECT_EQ(world.sectors[1].floor.plane.height, 40);
  EXPECT_EQ(world.movers.at(0).travel, 40);
  EXPECT_EQ(world.movers.at(1).travel, -40);
}

TEST_F(Elevators, LiftGoesFromItsFirstStopToItsFurthest) {
  level.sectors[1].ceiling_altitude = -24;
  const world::World world = convert(gate(
      "class: elevator basic\nstop: @-1 hold\nstop: 2.5\nstop: ledge hold\nstart: 2\nspeed: 10x"));
  EXPECT_EQ(world.sectors[1].floor.plane.height, 40);
  EXPECT_EQ(world.movers.at(0).kind, world::Mover::Kind::lift);
  EXPECT_EQ(world.movers[0].travel, -48);
  EXPECT_EQ(world.movers[0].speed, 80);
}

TEST_F(Elevators, FirstStopTakesThingsAndTexturesAlongButNotPastTheCeiling) {
  const std::string chair = "CLASS: FRAME DATA: 0 X: 17 Y: 0 Z: 4 PCH: 0 YAW: 0\n";
  const world::World stored = convert("", chair);
  const world::World started = convert(gate("class: elevator basic\nstop: 20\nstop: 0"), chair);
  EXPECT_EQ(started.sectors[1].floor.plane.height, 80);
  EXPECT_EQ(started.movers.at(0).travel, -80);
  EXPECT_EQ(started.things[0].at.z, 80);
  EXPECT_EQ(started.sectors[0].walls[1].lower.mapping.v({0, 0, 80}),
            stored.sectors[0].walls[1].lower.mapping.v({}));
}

TEST_F(Elevators, SwitchReachesADoorThroughAnotherElevator) {
  const std::string door = gate("class: elevator move_ceiling\nstop: 0 hold\nstop: 9 terminate");
  const world::World world = convert(
      door +
      "item: sector name: ledge\nclass: elevator change_light\nmessage: 1 gate(0) next_stop\n"
      "item: line name: hall num: 0\nclass: trigger single\nclient: LEDGE\nclient: nobody");
  ASSERT_EQ(world.triggers.size(), 1);
  EXPECT_THAT(world.actions.at(world.triggers[0].action), ElementsAre(world::MoveId{0}));
  EXPECT_EQ(world.triggers[0].activation, world::Trigger::Activation::use);
  EXPECT_FALSE(world.triggers[0].repeats);
  EXPECT_EQ(world.movers[0].wait, -1);
  EXPECT_EQ(convert(door).movers.size(), 1) << "with no switch it opens by hand";
}

TEST_F(Elevators, ItemsThatMakeNoSenseArePassedOver) {
  EXPECT_TRUE(
      convert(gate("class: elevator basic\nstop: nowhere\nstart: 7") +
              "item: line name: hall num: 99\nclass: trigger\nclient: gate\n"
              "item: sector name: none\nclass: elevator door\nitem: level\nclass: elevator door")
          .movers.empty());
  EXPECT_THROW(std::ignore = read_inf("LEV 2.1", ""), InputError);
}

TEST_F(Elevators, ObjectsHaveNamesAndPictures) {
  stack.add(Blob::own(std::string(768, '\1')), "TEST.PAL");
  level.palette = "TEST.PAL";
  ByteWriter frame;
  frame.u32le(-5).u32le(-20).u32le(0).u32le(32).name("", 16);
  frame.u32le(1).u32le(20).u32le(1).name("", 12).u32le(28).u8(0x80 + 19).u8(1).u8(7);
  stack.add(frame.finish(), "LAMP.FME");
  const std::string place = " X: 4 Y: 0 Z: 4 PCH: 0 YAW: 0\n";
  const world::World world =
      convert("", "FME: IARMOR.FME\nFME: lamp.fme\nPOD: TIE.3DO\nCLASS: FRAME DATA: 0" + place +
                      "LOGIC: ITEM SHIELD\nCLASS: FRAME DATA: 1" + place +
                      "LOGIC: SCENERY\nCLASS: 3D DATA: 0" + place + "CLASS: SAFE DATA: 5" + place);
  std::vector<std::string> names;
  names.reserve(world.things.size());
  for (const world::Thing& thing : world.things) names.push_back(thing.name);
  EXPECT_THAT(names, ElementsAre("shield", "lamp", "tie", "safe", ""));
  const world::Billboard& lamp = world.things[1].billboard;
  EXPECT_EQ(lamp.top_left, (world::Vec2{-4, 16}));
  const image::Picture picture = world.textures.at(lamp.texture).picture();
  EXPECT_EQ(picture.at(0, 0).alpha, 255);
  EXPECT_EQ(picture.at(0, 1).alpha, 0);
}

}  // namespace
}  // namespace sectorkit::jedi::elevators_test
