#include "buildengine/to_world.hpp"

#include <gmock/gmock.h>

#include <random>

#include "sectorkit/error.hpp"
#include "support/build_writer.hpp"
#include "support/solids.hpp"

namespace sectorkit::buildengine::to_world_test {
namespace {

using test::add_build_room;
using test::bounds_of;
using test::Box;
using world::Look;
using world::Role;
using world::SolidKind;
using world::Vec3;

/// Tile 0 is 64 by 32 and tile 1 is 40 by 48.
world::World convert(const Map& map, const std::string& game = "build") {
  Art art;
  art.add_tiles(test::make_art(0, {{64, 32}, {40, 48}}), "");
  return to_world(map, art, {.where = "a.map", .game = game}).world;
}

/// Wall 1 of the first room leads into the second, which has a sill and a lintel.
Map two_rooms() {
  Map map;
  add_build_room(map, {0, 0, 0}, {128, 128, 96});
  add_build_room(map, {128, 0, 8}, {256, 128, 80});
  return map;
}

Vec3 in_world(double x, double y, double z) { return {x / 16, -y / 16, -z / 256}; }

TEST(BuildWorld, PlanesFollowTheEnginesFormulasForEveryFlag) {
  std::mt19937 random(1);
  for (std::uint16_t flags = 0; flags < 128; flags += 2) {
    Map map = two_rooms();
    map.walls[1].y += 700;  // The first wall slants.
    Plane& plane = map.sectors[0].floor;
    plane = {1000,
             flags,
             0,
             static_cast<std::int16_t>(random() % 4000 - 2000),
             0,
             0,
             static_cast<std::uint8_t>(random()),
             static_cast<std::uint8_t>(random())};

    const double x = static_cast<int>(random() % 2048);
    const double y = static_cast<int>(random() % 2048) - 2048;
    const Wall& first = map.walls[0];
    const double dx = map.walls[1].x - first.x;
    const double dy = map.walls[1].y - first.y;
    const double d = (dx * (y - first.y) - dy * (x - first.x)) / std::hypot(dx, dy);
    const double drop = (flags & 2) != 0 ? plane.slope * d / 256 : 0;
    double a = x;
    double b = -y;
    if ((flags & 64) != 0) {
      a = (dx * (x - first.x) + dy * (y - first.y)) / std::hypot(dx, dy);
      b = std::copysign(std::hypot(d, drop / 16), d);
    }
    if ((flags & 4) != 0) std::swap(a, b);
    if ((flags & 16) != 0) a = -a;
    if ((flags & 32) != 0) b = -b;
    const double k = (flags & 8) != 0 ? 8 : 16;

    const world::Flat floor = convert(map).sectors[0].floor;
    const Vec3 place = in_world(x, y, plane.z + drop);
    EXPECT_NEAR(floor.plane.at(place), place.z, 1e-9) << flags;
    EXPECT_NEAR(floor.surface.mapping.u(place), a / k + plane.x_pan * 64.0 / 256, 1e-9) << flags;
    EXPECT_NEAR(floor.surface.mapping.v(place), b / k + plane.y_pan * 32.0 / 256, 1e-9) << flags;
  }
}

TEST(BuildWorld, AFloorsTileRepeatsAfterAPowerOfTwo) {
  Map map = two_rooms();
  map.sectors[0].floor.tile = 1;
  const world::Mapping mapping = convert(map).sectors[0].floor.surface.mapping;
  EXPECT_EQ(mapping.u({32, 32, 0}), 40);
  EXPECT_EQ(mapping.v({32, 32, 0}), 48);
}

TEST(BuildWorld, WallsRepeatPanAndFlip) {
  const auto texel = [](std::uint16_t flags) {
    Map map = two_rooms();
    Wall& wall = map.walls[0];
    wall = {wall.x, wall.y, wall.next, -1, -1, flags, 1, 0, 0, 0, 10, 16, 3, 128};
    const world::Mapping mapping = convert(map).sectors[0].walls[0].middle.mapping;
    return std::pair(mapping.u({32, 128, 86}), mapping.v({32, 128, 86}));
  };
  // A quarter along, and 10 below the ceiling. A pan of 128 is half of 64, not of 48.
  EXPECT_EQ(texel(0), std::pair(23.0, 52.0));
  EXPECT_EQ(texel(Wall::flip_u), std::pair(63.0, 52.0));
  EXPECT_EQ(texel(Wall::flip_v), std::pair(23.0, -52.0));
  EXPECT_EQ(texel(Wall::other_anchor), std::pair(23.0, 32.0 - 2 * 86));
  EXPECT_EQ(texel(Wall::rotated), std::pair(-52.0, 23.0));
}

TEST(BuildWorld, EachPartHangsFromItsOwnPlane) {
  const auto anchors = [](int flags) {
    Map map = two_rooms();
    map.walls[1].flags = static_cast<std::uint16_t>(flags);
    const world::Wall wall = convert(map).sectors[0].walls[1];
    return std::array{wall.upper.mapping.v({}), wall.lower.mapping.v({}),
                      wall.middle.mapping.v({})};
  };
  using Heights = std::array<double, 3>;
  EXPECT_EQ(anchors(Wall::masked), (Heights{80, 8, 80}));
  EXPECT_EQ(anchors(Wall::masked | Wall::other_anchor), (Heights{96, 96, 8}));
  EXPECT_EQ(anchors(Wall::one_way), (Heights{80, 8, 80}));
  EXPECT_EQ(anchors(Wall::one_way | Wall::other_anchor), (Heights{96, 96, 96}));
}

TEST(BuildWorld, OpeningsShowOnTheirOwnSide) {
  Map map = two_rooms();
  map.walls[1].flags = Wall::masked | Wall::translucent | Wall::blocking;
  map.walls[1].mask_tile = 1;
  map.walls[1].shade = 8;
  world::World world = convert(map);
  const world::Surface mask = world.sectors[0].walls[1].middle;
  EXPECT_EQ(mask.look, Look::masked);
  EXPECT_EQ(world.textures[mask.texture].name, "tile0001");
  EXPECT_FLOAT_EQ(mask.opacity, 2.F / 3);
  EXPECT_EQ(mask.light, 0.75);
  EXPECT_TRUE(world.sectors[0].walls[1].blocks);
  EXPECT_EQ(world.sectors[1].walls[3].middle.look, Look::none);

  map.walls[1].flags |= Wall::one_way;
  EXPECT_EQ(convert(map).sectors[0].walls[1].middle.look, Look::opaque);
}

TEST(BuildWorld, ASwappedStepTakesTheOppositeWallsPicture) {
  Map map = two_rooms();
  map.walls[1].flags = Wall::bottom_swap;
  Wall& opposite = map.walls[7];
  opposite.tile = 1;
  opposite.x_pan = 5;
  opposite.x_repeat = 99;
  opposite.flags = Wall::flip_u | Wall::other_anchor;
  const world::World world = convert(map);
  const world::Wall& wall = world.sectors[0].walls[1];
  EXPECT_EQ(world.textures[wall.upper.texture].name, "tile0000");
  EXPECT_EQ(world.textures[wall.lower.texture].name, "tile0001");
  EXPECT_EQ(wall.lower.mapping.u({128, 0, 0}), 64 + 5);
  EXPECT_EQ(wall.lower.mapping.v({128, 0, 0}), 96);
}

TEST(BuildWorld, OnlyTwoSkiesHideAStep) {
  Map map = two_rooms();
  map.sectors[0].ceiling.flags = Plane::sky;
  EXPECT_EQ(convert(map).sectors[0].ceiling.surface.look, Look::sky);
  EXPECT_EQ(convert(map).sectors[0].walls[1].upper.look, Look::opaque);
  map.sectors[1].ceiling.flags = Plane::sky;
  EXPECT_EQ(convert(map).sectors[0].walls[1].upper.look, Look::sky);
}

TEST(BuildWorld, JoinedPlanesAreOpenInVersionNine) {
  Map map;
  add_build_room(map, {0, 0, 0}, {128, 128, 96});
  add_build_room(map, {0, 0, 96}, {128, 128, 200});
  map.sectors[0].ceiling.flags = Plane::joined;
  map.sectors[1].floor.flags = Plane::joined | Plane::masked | Plane::blocking;
  map.sectors[1].floor.x_pan = 128;
  EXPECT_FALSE(convert(map).sectors[0].ceiling.open);

  map.version = 9;
  const world::World world = convert(map);
  EXPECT_TRUE(world.sectors[0].ceiling.open);
  EXPECT_TRUE(world.sectors[1].floor.open);
  ASSERT_EQ(world.solids.size(), 1);
  EXPECT_EQ(world.solids[0].kind, SolidKind::solid);
  EXPECT_EQ(bounds_of(world.solids[0]), (Box{0, 0, 96, 128, 128, 97}));
  EXPECT_EQ(world.solids[0].faces[0].surface.mapping.u({}), 0) << "the bunch is no pan";
}

/// Tile 0 at half size, at (64, 64, 32), facing east.
world::Solid sprite_solid(int flags, int x_offset = 0, int y_offset = 0) {
  Map map = two_rooms();
  map.sprites.push_back({1024, -1024, -8192, static_cast<std::uint16_t>(flags), 0, 0, 0, 32, 32,
                         static_cast<std::int8_t>(x_offset), static_cast<std::int8_t>(y_offset)});
  return convert(map).solids.at(0);
}

std::pair<double, double> texel_at(const world::Face& face, Vec3 place) {
  return {face.surface.mapping.u(place), face.surface.mapping.v(place)};
}

TEST(BuildWorld, WallSpritesBecomePanels) {
  const world::Solid sign = sprite_solid(0x10 | Sprite::one_sided);
  EXPECT_EQ(sign.kind, SolidKind::passable);
  EXPECT_EQ(bounds_of(sign), (Box{63, 48, 32, 65, 80, 48}));
  EXPECT_EQ(sign.faces[2].normal(), (Vec3{1, 0, 0}));
  EXPECT_EQ(texel_at(sign.faces[2], {65, 48, 48}), std::pair(0.0, 0.0));
  EXPECT_EQ(texel_at(sign.faces[2], {65, 80, 32}), std::pair(64.0, 32.0));
  EXPECT_EQ(sign.faces[4].surface.look, Look::none);

  EXPECT_EQ(bounds_of(sprite_solid(0x10 | Sprite::centred, 8, 4)), (Box{63, 44, 26, 65, 76, 42}));
  const world::Solid flipped = sprite_solid(0x10 | Sprite::flip_u | Sprite::flip_v, 8, 4);
  EXPECT_EQ(bounds_of(flipped), (Box{63, 52, 30, 65, 84, 46}));
  EXPECT_EQ(texel_at(flipped.faces[4], {63, 84, 30}), std::pair(0.0, 0.0));
}

TEST(BuildWorld, FloorSpritesBecomeBridges) {
  const world::Solid bridge = sprite_solid(0x20 | Sprite::blocking);
  EXPECT_EQ(bridge.kind, SolidKind::solid);
  EXPECT_EQ(bounds_of(bridge), (Box{56, 48, 31, 72, 80, 33}));
  EXPECT_EQ(texel_at(bridge.faces[0], {72, 80, 33}), std::pair(0.0, 0.0));
  EXPECT_EQ(sprite_solid(0x20 | Sprite::blocking | Sprite::invisible).kind, SolidKind::clip);

  // A rise of 3 in 4, which keeps its length of 16.
  const Box ramp = bounds_of(sprite_solid(0x30, 0, 12));
  EXPECT_THAT(ramp,
              testing::Pointwise(testing::DoubleNear(1e-3), Box{57.6, 48, 26.2, 70.4, 80, 37.8}));
}

TEST(BuildWorld, OtherSpritesAndMarkersBecomeThings) {
  Map map = two_rooms();
  map.sprites = {{.x = 160, .y = -320, .tile = 21, .angle = 512, .lotag = 7},
                 {.flags = 0x10, .tile = 1},
                 {.x = 2'000'000'000}};
  const world::World world = convert(map, "duke");
  EXPECT_TRUE(world.solids.empty());
  ASSERT_EQ(world.things.size(), 3);
  EXPECT_EQ(world.things[0].at, (Vec3{10, 20, 0}));
  EXPECT_EQ(world.things[0].angle, 270);
  EXPECT_EQ(world.things[0].properties, (world::Properties{{"picnum", "21"}, {"lotag", "7"}}));
  EXPECT_EQ(world.repairs.at("stray sprite"), 1);
}

TEST(BuildWorld, TheStartStandsOnTheFloorOfItsOwnStorey) {
  Map map;
  add_build_room(map, {0, 0, 0}, {128, 128, 96});
  add_build_room(map, {0, 0, 100}, {128, 128, 200});
  map.start = {320, -320, -256 * 140, 0, -1};
  world::World world = convert(map);
  EXPECT_EQ(world.things.at(0).role, Role::player_start);
  EXPECT_EQ(world.things.at(0).at, (Vec3{20, 20, 100}));
  EXPECT_EQ(world.repairs.at("wrong start sector"), 1);

  map.start.x = -5000;
  world = convert(map);
  EXPECT_EQ(world.things.at(0).at, (Vec3{64, 64, 0}));
  EXPECT_EQ(world.repairs.at("stray start"), 1);
}

TEST(BuildWorld, BloodStartsAtItsMarker) {
  Map map = two_rooms();
  map.is_blood = true;
  map.sprites = {{.x = 32, .lotag = 1, .data = 1}, {.x = 64, .lotag = 1}, {.lotag = 2}};
  const world::World world = convert(map, "blood");
  ASSERT_EQ(world.things.size(), 3);
  EXPECT_EQ(world.things[0].role, Role::coop_start);
  EXPECT_EQ(world.things[1].role, Role::player_start);
  EXPECT_EQ(world.things[2].role, Role::deathmatch_start);
}

TEST(BuildWorld, RefusesAWallPastTheLimit) {
  Map map = two_rooms();
  map.walls[5].x = -2'000'000'000;
  EXPECT_THAT([&] { convert(map); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("a.map, wall 5: lies at")));
}

}  // namespace
}  // namespace sectorkit::buildengine::to_world_test
