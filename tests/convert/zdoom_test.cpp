#include <gmock/gmock.h>

#include "doom/assets/sector_lights.hpp"
#include "doom/assets/to_world.hpp"
#include "support/level_writer.hpp"
#include "support/map_builder.hpp"

namespace sectorkit::test::zdoom_test {
namespace {

using world::Plane;
using world::Vec3;
using world::World;

MATCHER_P3(IsPlane, height, slope_x, slope_y, "") {
  *result_listener << "which is " << arg.height << ", " << arg.slope_x << ", " << arg.slope_y;
  return length(Vec3{arg.height - height, arg.slope_x - slope_x, arg.slope_y - slope_y}) < 1e-9;
}

/// Two rooms side by side in ZDoom's UDMF. Without a game's files, textures are 64 by 128.
class ZDoom : public testing::Test {
 protected:
  ZDoom() {
    level_.format = doom::Format::udmf;
    level_.udmf_namespace = "zdoom";
  }

  doom::FieldRange fields(std::initializer_list<doom::Field> list) {
    const doom::FieldRange range{size32(level_.fields), size32(list)};
    level_.fields.insert(level_.fields.end(), list);
    return range;
  }

  void add_thing(Spot at, int type, double height, int argument = 0, int angle = 0) {
    plan_.thing(at, type, angle);
    level_.things.back().height = height;
    level_.things.back().args[0] = argument;
  }

  /// The line between the rooms, whose front is the west one. It runs south.
  doom::Linedef& border() { return level_.linedefs[plan_.line_between(west_, east_)]; }

  [[nodiscard]] World converted() const {
    const archive::Stack no_files;
    return to_world(level_in(wad_of(level_)), doom::TextureSet(no_files));
  }
  [[nodiscard]] Plane floor(SectorId sector) const {
    return converted().sectors[sector].floor.plane;
  }
  [[nodiscard]] Plane ceiling(SectorId sector) const {
    return converted().sectors[sector].ceiling.plane;
  }
  [[nodiscard]] world::Wall border_wall() const {
    const std::vector<world::Wall> walls = converted().sectors[west_].walls;
    return *std::ranges::find(walls, east_, &world::Wall::neighbour);
  }

  MapBuilder plan_;
  doom::Level& level_ = plan_.level();
  SectorId west_ = plan_.room({0, 0}, {128, 128}, 0, 512);
  SectorId east_ = plan_.room({128, 0}, {256, 128}, 64, 384);
};

TEST_F(ZDoom, PlaneEquationsHoldWhicheverWayTheyFace) {
  level_.sectors[west_].more = fields({{"floorplane_a", "-1"},
                                       {"floorplane_b", "0.5"},
                                       {"floorplane_c", "2"},
                                       {"floorplane_d", "-16"},
                                       {"ceilingplane_a", "0"},
                                       {"ceilingplane_b", "1"},
                                       {"ceilingplane_c", "-4"},
                                       {"ceilingplane_d", "1600"}});
  EXPECT_THAT(floor(west_), IsPlane(8, 0.5, -0.25));
  EXPECT_THAT(ceiling(west_), IsPlane(400, 0, 0.25));
}

TEST_F(ZDoom, PlaneAlignTiltsEitherPlaneOfEitherSide) {
  border().special = 181;
  for (const std::array<int, 5> args : {std::array<int, 5>{2, 1}, {2 + (1 << 2)}}) {
    border().args = args;
    EXPECT_THAT(floor(east_), IsPlane(-64, 0.5, 0));
    EXPECT_THAT(ceiling(west_), IsPlane(512, -1, 0));
    EXPECT_TRUE(floor(west_).is_level() && ceiling(east_).is_level());
  }
}

TEST_F(ZDoom, DoomFormatHasItsOwnNumbersForPlaneAlign) {
  level_.format = doom::Format::doom;
  border().special = 347;
  EXPECT_THAT(floor(west_), IsPlane(0, 0.5, 0));
  EXPECT_THAT(ceiling(east_), IsPlane(640, -1, 0));
}

TEST_F(ZDoom, TiltThingsSetAPlaneThroughThemselves) {
  add_thing({64, 32}, 9502, 10, 135, 90);
  add_thing({64, 32}, 9503, -10, 45, 0);
  EXPECT_THAT(floor(west_), IsPlane(10 - 32, 0, 1));
  EXPECT_THAT(ceiling(west_), IsPlane(502 + 64, -1, 0));
}

TEST_F(ZDoom, SlopeThingsRaiseAPlaneFromALineOnTheirSideOfIt) {
  border().tag = 7;
  add_thing({64, 10}, 9500, 16, 7);
  add_thing({160, 10}, 9501, -32, 7);
  EXPECT_THAT(floor(west_), IsPlane(32, -0.25, 0));
  EXPECT_THAT(ceiling(east_), IsPlane(512, -1, 0));
  EXPECT_TRUE(floor(east_).is_level() && ceiling(west_).is_level());
}

TEST_F(ZDoom, VertexHeightsTiltOnlyTrianglesAndFieldsOutrankThings) {
  const SectorId triangle = plan_.polygon({{0, 0}, {128, 0}, {0, -64}}, 0, 512);
  add_thing({128, 0}, 1504, 32);
  add_thing({0, -64}, 1505, 100);
  std::ranges::find(level_.vertices, Spot{0, -64}.point(), &doom::Vertex::at)->more =
      fields({{"zfloor", "-64"}, {"zceiling", "480.0"}});
  EXPECT_THAT(floor(triangle), IsPlane(0, 0.25, 1));
  EXPECT_THAT(ceiling(triangle), IsPlane(512, 0, 0.5));
  EXPECT_TRUE(floor(west_).is_level());
}

TEST_F(ZDoom, CopyThingsTakeTheSlopeOfATaggedSector) {
  level_.sectors[west_].tag = 3;
  add_thing({200, 10}, 9510, 0, 3);
  add_thing({200, 10}, 9511, 0, 3);
  add_thing({64, 32}, 9502, 0, 135, 90);
  EXPECT_THAT(floor(east_), IsPlane(-32, 0, 1));
  EXPECT_THAT(ceiling(east_), IsPlane(512, 0, 0));
}

TEST_F(ZDoom, PlaneCopyGoesByTagsOrAcrossItsLine) {
  level_.sectors[plan_.room({512, 0}, {640, 128}, -8, 900)].tag = 3;
  border().special = 118;
  border().args = {3, 0, 0, 3};
  EXPECT_THAT(floor(west_), IsPlane(-8, 0, 0));
  EXPECT_THAT(ceiling(east_), IsPlane(900, 0, 0));
  border().args = {0, 0, 0, 0, 1 + 8};
  EXPECT_THAT(floor(east_), IsPlane(0, 0, 0));
  EXPECT_THAT(ceiling(west_), IsPlane(384, 0, 0));
}

TEST_F(ZDoom, FlatsAreTurnedThenPannedThenScaled) {
  level_.sectors[west_].more = fields({{"rotationfloor", "90"},
                                       {"xpanningfloor", "3"},
                                       {"ypanningfloor", "5"},
                                       {"xscalefloor", "2"},
                                       {"yscalefloor", "0.5"},
                                       {"xscaleceiling", "4"},
                                       {"ypanningceiling", "1.5"}});
  const world::Sector sector = converted().sectors[west_];
  const Vec3 at{10, 20};
  EXPECT_NEAR(sector.floor.surface.mapping.u(at), (-20 + 3) * 2, 1e-9);
  EXPECT_NEAR(sector.floor.surface.mapping.v(at), (-10 + 5) * 0.5, 1e-9);
  EXPECT_NEAR(sector.ceiling.surface.mapping.u(at), 40, 1e-9);
  EXPECT_NEAR(sector.ceiling.surface.mapping.v(at), -18.5, 1e-9);
}

TEST_F(ZDoom, EachPartOfASideHasItsOwnOffsetsAndScales) {
  doom::Sidedef& side = level_.sidedefs[border().front];
  side.middle = "GRATE";
  side.offset_x = 1;
  side.offset_y = 2;
  side.more = fields({{"offsetx_bottom", "4.5"},
                      {"offsety_bottom", "6"},
                      {"scalex_bottom", "2"},
                      {"scaley_bottom", "4"},
                      {"scalex_top", "-1"},
                      {"scaley_top", "0.5"},
                      {"offsety_mid", "-10"},
                      {"scaley_mid", "2"}});
  const world::Wall wall = border_wall();
  EXPECT_DOUBLE_EQ(wall.lower.mapping.u({128, 118, 60}), 5.5 + 10 * 2);
  EXPECT_DOUBLE_EQ(wall.lower.mapping.v({128, 118, 60}), 8 + 4 * 4);
  EXPECT_DOUBLE_EQ(wall.upper.mapping.u({128, 118, 394}), 1 - 10);
  EXPECT_DOUBLE_EQ(wall.upper.mapping.v({128, 118, 394}), 128 + 2 - 10 * 0.5);
  EXPECT_DOUBLE_EQ(wall.middle_top, 384 - 4);
  EXPECT_DOUBLE_EQ(wall.middle_bottom, 384 - 4 - 64);
}

TEST_F(ZDoom, LineFieldsMakeAMiddleClearEndlessAndImpassable) {
  level_.sidedefs[border().front].middle = "GRATE";
  EXPECT_FALSE(border_wall().blocks);
  border().more = fields({{"alpha", "0.25"}, {"wrapmidtex", "true"}, {"blockplayers", "true"}});
  const world::Wall wall = border_wall();
  EXPECT_EQ(wall.middle.opacity, 0.25);
  EXPECT_EQ(wall.middle_bottom, -world::unbounded);
  EXPECT_TRUE(wall.blocks);
}

TEST_F(ZDoom, LightsAddToTheSectorsUnlessTheyAreAbsolute) {
  level_.sectors[west_].light = 100;
  level_.sectors[west_].more =
      fields({{"lightfloor", "44"}, {"lightceiling", "51"}, {"lightceilingabsolute", "true"}});
  EXPECT_FLOAT_EQ(converted().sectors[west_].floor.surface.light, doom::brightness(144));
  EXPECT_FLOAT_EQ(converted().sectors[west_].ceiling.surface.light, doom::brightness(51));
  level_.sidedefs[border().front].more = fields({{"light", "204"}, {"lightabsolute", "true"}});
  EXPECT_FLOAT_EQ(border_wall().lower.light, doom::brightness(204));
}

}  // namespace
}  // namespace sectorkit::test::zdoom_test
