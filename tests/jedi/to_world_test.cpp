#include "jedi/to_world.hpp"

#include <gmock/gmock.h>

#include "support/jedi_writer.hpp"
#include "support/solids.hpp"

namespace sectorkit::jedi::to_world_test {
namespace {

using test::add_jedi_room;
using test::bounds_of;
using test::Box;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using world::Look;
using world::SolidKind;
using world::Vec3;

Blob palette(char first_red) { return Blob::own(first_red + std::string(767, '\1')); }

world::World convert(const Level& level, const std::vector<Object>& objects = {}) {
  archive::Stack stack;
  stack.add(test::make_bm(16, 32, std::string(512, '\0')), "SIGN.BM");
  stack.add(test::make_bm(2, 2, "\1\1\1\1"), "WALL.BM");
  stack.add(Blob::own(std::string("junk")), "JUNK.BM");
  stack.add(palette(1), "TEST.PAL");
  stack.add(palette(2), "TINTED.PAL");
  return to_world(level, objects, {}, stack, {.name = "A"}).world;
}

/// Wall 1 of the first room leads into the second, which has a sill and a lintel.
Level two_rooms() {
  Level level{.textures = {"WALL.BM", "SIGN.BM", "JUNK.BM"}};
  add_jedi_room(level, {0, 0, 0}, {128, 128, 96});
  add_jedi_room(level, {128, 0, 24}, {256, 128, 80});
  return level;
}

std::pair<double, double> texel_at(const world::Surface& surface, Vec3 place) {
  return {surface.mapping.u(place), surface.mapping.v(place)};
}

TEST(JediWorld, TexturesStandOnTheirBase) {
  Level level = two_rooms();
  level.sectors[0].floor = {0, 1, 2};
  Wall& door = level.sectors[0].walls[1];
  door.top = door.bottom = door.middle = {0, 1, 2};
  door.flags = Wall::middle_on_adjoin;
  const world::Sector room = convert(level).sectors[0];
  EXPECT_EQ(room.ceiling.plane.height, 96);
  EXPECT_EQ(texel_at(room.floor.surface, {10, 20, 0}), std::pair(-2.0, -4.0));
  EXPECT_EQ(texel_at(room.walls[1].lower, {128, 100, 0}), std::pair(36.0, -16.0));
  EXPECT_EQ(texel_at(room.walls[1].upper, {128, 100, 81}), std::pair(36.0, -17.0));
  EXPECT_EQ(texel_at(room.walls[1].middle, {128, 100, 24}), std::pair(36.0, -16.0));
  EXPECT_EQ(room.walls[1].middle.look, Look::masked);

  door.flags = Wall::flip_u;
  const world::Wall flipped = convert(level).sectors[0].walls[1];
  EXPECT_EQ(texel_at(flipped.lower, {128, 100, 0}), std::pair(-36.0, -16.0));
  EXPECT_EQ(flipped.middle.look, Look::none);
}

TEST(JediWorld, SkyFlagsHideWallsAndSteps) {
  Level level = two_rooms();
  level.sectors[0].flags = Sector::sky | Sector::pit;
  EXPECT_EQ(convert(level).sectors[0].floor.surface.look, Look::sky);
  EXPECT_EQ(convert(level).sectors[0].walls[1].upper.look, Look::opaque);
  level.sectors[1].flags = Sector::sky_over_adjoins | Sector::no_walls;
  const world::World world = convert(level);
  EXPECT_EQ(world.sectors[0].walls[1].upper.look, Look::sky);
  EXPECT_EQ(world.sectors[0].walls[1].lower.look, Look::opaque);
  EXPECT_EQ(world.sectors[1].walls[0].middle.look, Look::sky);
}

TEST(JediWorld, SignsSlideWithTheirWallAndEndWithIt) {
  Level level = two_rooms();
  level.sectors[0].walls[0].middle.x_offset = 1;
  level.sectors[0].walls[0].sign = {1, 5, -2};
  level.sectors[0].walls[1].sign = {1, 15, 0};
  level.sectors[0].walls[2].sign = {1, 100, 0};
  level.sectors[1].walls[3].sign = {1, 0, 0};
  const world::World world = convert(level);
  ASSERT_EQ(world.solids.size(), 2);
  EXPECT_EQ(bounds_of(world.solids[0]), (Box{32, 127, 16, 48, 129, 48}));
  EXPECT_EQ(texel_at(world.solids[0].faces[2].surface, {32, 127, 48}), std::pair(0.0, 0.0));
  EXPECT_EQ(bounds_of(world.solids[1]), (Box{127, 0, 0, 129, 8, 24}));
}

TEST(JediWorld, SecondAltitudesAreLiquidsAndPlatforms) {
  Level level = two_rooms();
  level.sectors[0].second_altitude = 2;
  level.sectors[1].second_altitude = -3;
  const world::World world = convert(level);
  ASSERT_EQ(world.solids.size(), 2);
  EXPECT_EQ(world.sectors[0].floor.plane.height, -16);
  EXPECT_EQ(world.solids[0].kind, SolidKind::liquid);
  EXPECT_EQ(bounds_of(world.solids[0]), (Box{0, 0, -16, 128, 128, 0}));
  EXPECT_EQ(world.sectors[1].floor.plane.height, 24);
  EXPECT_EQ(world.solids[1].kind, SolidKind::clip);
  EXPECT_EQ(bounds_of(world.solids[1]), (Box{128, 0, 46, 256, 128, 48}));
}

TEST(JediWorld, ThePlayerIsTheStart) {
  const world::World world = convert(two_rooms(), {{"SPIRIT", {20, 4}, -3, 90, "PLAYER", true}});
  ASSERT_EQ(world.things.size(), 1);
  EXPECT_EQ(world.things[0].role, world::Role::player_start);
  EXPECT_EQ(world.things[0].at, (Vec3{160, 32, 24}));
  EXPECT_EQ(world.things[0].angle, 0);
  EXPECT_THAT(world.notices, IsEmpty());

  const world::World guessed = convert(two_rooms());
  EXPECT_EQ(guessed.things.at(0).at, (Vec3{64, 64, 0}));
  EXPECT_THAT(guessed.notices, ElementsAre(HasSubstr("no A.O places the player")));
}

TEST(JediWorld, OnlyPicturesThatAPaletteChangesTakeItsName) {
  Level level = two_rooms();
  level.sectors[0].ceiling.texture = 1;
  EXPECT_EQ(convert(level).textures.at(1).name, "sign");
  level.palette = "TINTED.PAL";
  EXPECT_EQ(convert(level).textures.at(0).name, "wall");
  EXPECT_EQ(convert(level).textures.at(1).name, "sign_tinted");
}

TEST(JediWorld, ReportsWhatTheGameTolerates) {
  Level level = two_rooms();
  level.textures.emplace_back();
  level.sectors[0].id = 5;
  level.sectors[0].floor.texture = 2;
  level.sectors[0].walls[1].mirror = 9;
  level.sectors[1].walls[3].adjoin = -1;
  for (Wall& wall : level.sectors[add_jedi_room(level, {500, 0, 0}, {600, 50, 50})].walls) {
    std::swap(wall.left, wall.right);
  }
  const world::World world = convert(level);
  EXPECT_THAT(world.repairs, ElementsAre(Pair("backward sector", 1), Pair("misnumbered sector", 1),
                                         Pair("nameless texture", 1), Pair("unreturned link", 1),
                                         Pair("wrong mirror", 1)));
  EXPECT_THAT(world.notices, Contains(HasSubstr("JUNK.BM: is not a BM picture")));
  EXPECT_EQ(world.sectors[2].walls[0].from, geometry::from_units(500, 50));
}

TEST(JediWorld, RoomsMeetThroughASectorWithoutWidth) {
  Level level;
  add_jedi_room(level, {0, 0, 0}, {128, 128, 96});
  add_jedi_room(level, {128, 0, 16}, {128, 128, 96});
  add_jedi_room(level, {128, 0, 0}, {256, 64, 96});
  // Of the far side of the sector between, only the southern half leads on.
  level.sectors[2].walls[3].adjoin = 1;
  std::vector<Wall>& walls = level.sectors[1].walls;
  walls.push_back(walls[1]);
  walls[1].right.z = walls[4].left.z = 8;
  walls[4].adjoin = 2;

  const world::World world = convert(level);
  EXPECT_THAT(world.sectors[1].walls, IsEmpty());
  EXPECT_EQ(world.repairs.at("zero-area sector"), 1);
  EXPECT_EQ(world.sectors[2].walls[3].neighbour, 0);
  const std::vector<world::Wall>& near = world.sectors[0].walls;
  ASSERT_EQ(near.size(), 5);
  EXPECT_EQ(near[3].neighbour, no_index);
  EXPECT_EQ(near[3].middle.look, Look::opaque);
  EXPECT_EQ(near[4].from, geometry::from_units(128, 64));
  EXPECT_EQ(near[4].neighbour, 2);
  ASSERT_EQ(world.solids.size(), 2) << "its sill stays";
  EXPECT_EQ(bounds_of(world.solids[0]), (Box{127, 0, 0, 128, 64, 16}));
}

TEST(JediWorld, ASlitStaysAsItIs) {
  Level level;
  add_jedi_room(level, {0, 0, 0}, {128, 128, 96});
  level.sectors[0].walls.push_back({.left = {4, 4}, .right = {8, 4}, .adjoin = 0, .mirror = 5});
  level.sectors[0].walls.push_back({.left = {8, 4}, .right = {4, 4}, .adjoin = 0, .mirror = 4});
  const world::World world = convert(level);
  EXPECT_EQ(world.sectors[0].walls.size(), 6);
  EXPECT_THAT(world.repairs, IsEmpty());
}

}  // namespace
}  // namespace sectorkit::jedi::to_world_test
