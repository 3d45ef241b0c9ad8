// What the commands make of levels with 3D lines.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "cli/run.hpp"
#include "convert/converted.hpp"
#include "doom/assets/sector_lights.hpp"
#include "play/simulation/simulation.hpp"
#include "reject/build/level_sight.hpp"
#include "risen3d/hall.hpp"
#include "support/projects.hpp"
#include "support/tables.hpp"

namespace sectorkit::test::products_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string sample_path() { return project_file("samples/risen3d.wad").string(); }

world::World world_of(const doom::Level& level, const std::vector<int>& fire = {}) {
  const archive::Stack stack = Converted::stack_of(wad_of(level));
  return test::first_world(stack, fire);
}

/// The class of the entity whose brush is at a place, and that brush's first texture.
std::string filling(const BrushMap& map, Vec3 place) {
  for (const BrushMap::Entity& entity : map.entities()) {
    for (const BrushMap::Brush& brush : entity.brushes) {
      if (brush.holds(place)) return entity.keys.at("classname") + " " + brush.faces[0].texture;
    }
  }
  return "";
}

BitMatrix visible(const doom::Level& level, reject::Heights heights) {
  return reject::LevelSight(level, {.heights = heights}).visible();
}

TEST(Risen3dSample, IsWhatItsBuilderWrites) {
  EXPECT_TRUE(read_file(sample_path()).text() == risen3d_sample_wad().text())
      << "run make_risen3d sample samples/risen3d.wad";
  EXPECT_EQ(run({"check", sample_path(), "--ignore", "exit-missing", "-q"}).out, "");
}

TEST(Risen3dSample, ConvertsSealedAndOpenUnderAndOverTheBridge) {
  const Converted sample(risen3d_sample());
  EXPECT_EQ(sample.map.first_fault(), "");
  EXPECT_FALSE(sample.map.leaks(64));
  EXPECT_TRUE(sample.report.repairs.empty());
  for (double y = 480; y < 640; y += 7) {
    for (const double z : {1, 79, 130})
      EXPECT_EQ(filling(sample.map, {352, y, z}), "") << y << " " << z;
  }
  EXPECT_THAT(filling(sample.map, {352, 560, 88}), HasSubstr("func_detail"));
  EXPECT_EQ(filling(sample.map, {352, 560, 97}), "");
  EXPECT_THAT(filling(sample.map, {500, 224, 35}), HasSubstr("func_detail"));
  EXPECT_EQ(filling(sample.map, {500, 224, 37}), "");
  for (const double z : {88, 184}) EXPECT_NE(filling(sample.map, {864, 480, z}), "");
  EXPECT_EQ(filling(sample.map, {864, 480, 140}), "");
  EXPECT_THAT(filling(sample.map, {700, 480, 8}), HasSubstr("func_door"));
  EXPECT_THAT(filling(sample.map, {700, 480, -1}), HasSubstr("worldspawn"));
}

TEST(Risen3dSample, HasItsThingsLadderAndLiftInTheWorld) {
  const world::World world = world_of(risen3d_sample());
  std::vector<double> heights;
  for (const world::Thing& thing : world.things) heights.push_back(thing.at.z);
  EXPECT_THAT(heights, ElementsAre(0, 0, 96, 0, 192));
  EXPECT_EQ(std::ranges::count(world.solids, world::SolidKind::ladder, &world::Solid::kind), 1);
  const auto deck_solid = std::ranges::find_if(
      world.solids, [](const world::Solid& solid) { return solid.mover != no_index; });
  ASSERT_NE(deck_solid, world.solids.end());
  EXPECT_EQ(world.movers[deck_solid->mover].travel, 176);
  std::set<double> calls;
  for (const world::Trigger& trigger : world.triggers) calls.insert(trigger.bottom);
  EXPECT_THAT(calls, ElementsAre(32, 224));
}

TEST(Risen3dConvert, FiredLiftIsBuiltWhereItStops) {
  Hall hall;
  const int up = static_cast<int>(hall.lift()) + 4;
  hall.thing({32, 32}, 1);
  const Converted raised(test::first_world(Converted::stack_of(wad_of(hall.finish())), {up}));
  EXPECT_THAT(filling(raised.map, {192, 192, 200}), HasSubstr("func_plat"));
  EXPECT_EQ(filling(raised.map, {192, 192, 8}), "");
}

TEST(Risen3dConvert, InvisibleThingsBecomeClipsAndTagMinusTwoASheet) {
  Hall hall;
  hall.fence({"$A00000", "$064A000"}, 64);
  hall.slab({128, 128}, {256, 256}, 0, {"$C00080", "$000A000"});
  hall.level().sectors.back().floor = hall.level().sectors.back().ceiling = 0;
  hall.linedef(hall.fence(step, 300)).special = 277;
  doom::Linedef& fall = hall.linedef(hall.fence({"-", "-", "-", "WFALL1"}, 400));
  fall.tag = -2;
  fall.special = 200;
  const world::World world = world_of(hall.finish());
  using enum world::SolidKind;
  std::vector<std::tuple<world::SolidKind, double, bool>> solids;
  for (const world::Solid& each : world.solids) {
    solids.emplace_back(each.kind, each.faces[0].points[0].z, each.faces[2].surface.opacity < 1);
  }
  EXPECT_THAT(solids, ElementsAre(std::tuple(barrier, 80, false), std::tuple(barrier, 64, false),
                                  std::tuple(solid, 16, true), std::tuple(passable, 200, true)));
}

TEST(Risen3dConvert, HolesShowOnOneSideAloneAndInFlats) {
  Hall hall;
  const SectorId grating = hall.sector(0, 256);
  hall.give_flats(grating, "MIDBARS3", "FLAT1");
  hall.box_3d({128, 256}, {256, 384}, Hall::id, grating, {"$C00064", "$000A000"});
  for (const auto& [back, y] : {std::pair("-", 64), std::pair("METAL", 128)})
    hall.back(hall.fence({"$A00000", "$036B000", "MIDBARS1"}, y)).lower = back;
  const world::World world = world_of(hall.finish());
  const auto looks = [&](std::size_t solid, std::size_t face, std::size_t opposite) {
    const std::vector<world::Face>& faces = world.solids.at(solid).faces;
    return std::array{faces[face].surface.look, faces[opposite].surface.look};
  };
  using enum world::Look;
  EXPECT_THAT(looks(0, 0, 1), ElementsAre(masked, opaque));
  EXPECT_THAT(looks(1, 2, 4), ElementsAre(masked, none));
  EXPECT_THAT(looks(2, 2, 4), ElementsAre(masked, opaque));
}

TEST(Risen3dConvert, TeleportRecipeGivesAHeightAndNoBrush) {
  Hall hall;
  hall.fence({"$A00032", "$000A000"});
  EXPECT_EQ(world_of(hall.finish()).solids.size(), 1) << "a support line";
  hall.thing({192, 128}, 14);
  const world::World world = world_of(hall.finish());
  EXPECT_TRUE(world.solids.empty());
  EXPECT_EQ(world.things.back().at.z, 32);
}

TEST(Risen3dConvert, InvisibleLinesStopMissilesUnlessSecret) {
  Hall hall;
  hall.fence({"$A00000", "$064A000"}, 128);
  hall.linedef(hall.fence({"$A00000", "$064A000"}, 256)).flags |= doom::Linedef::secret;
  const auto faces_in = [&](convert::Format format) {
    const Converted result(hall.finish(), {.format = format});
    std::vector<BrushMap::Face> faces;
    for (const double y : {128, 256}) {
      for (const BrushMap::Brush& brush : result.map.entities()[0].brushes) {
        if (brush.holds({192, y, 32})) faces.push_back(brush.faces[0]);
      }
    }
    return faces;
  };
  using testing::Field;
  constexpr std::uint32_t detail_window = 0x8000002;
  constexpr std::uint32_t player_and_monster_clip = 0x30000;
  EXPECT_THAT(faces_in(convert::Format::quake2),
              ElementsAre(Field(&BrushMap::Face::contents, detail_window),
                          Field(&BrushMap::Face::contents, player_and_monster_clip)));
  EXPECT_THAT(faces_in(convert::Format::quake3),
              ElementsAre(Field(&BrushMap::Face::texture, "common/weapclip"),
                          Field(&BrushMap::Face::texture, "common/clip")));
  EXPECT_THAT(faces_in(convert::Format::valve),
              ElementsAre(Field(&BrushMap::Face::texture, "clip"),
                          Field(&BrushMap::Face::texture, "clip")));
}

TEST(Risen3dConvert, TexturesAreScaledAndLit) {
  Hall hall;
  const std::uint32_t first =
      hall.slab({128, 128}, {256, 256}, 0, {"$C00080", "$032B000", "METAL"});
  hall.level().sectors.back().light = 4;
  hall.front(first).offset_x = 5;
  hall.front(hall.line_3d({256, 128}, {128, 128}, 1, 0, {"METAL", "-", "METAL"})).middle =
      "$051A255";
  const world::World world = world_of(hall.finish());
  ASSERT_EQ(world.solids.size(), 3);
  const world::Solid& slab = world.solids[0];
  EXPECT_EQ(slab.faces[0].surface.mapping.u({16, 0}), 64);
  EXPECT_FLOAT_EQ(slab.faces[0].surface.light, doom::brightness(176));
  EXPECT_FLOAT_EQ(slab.faces[1].surface.light, doom::brightness(144));
  const auto south = std::ranges::find(slab.faces, Vec3{0, -1, 0}, &world::Face::normal);
  ASSERT_NE(south, slab.faces.end());
  EXPECT_EQ(south->surface.mapping.u({128, 128, 80}), 5);
  EXPECT_EQ(south->surface.mapping.v({128, 128, 112}), 0);
  EXPECT_EQ(south->surface.mapping.v({128, 128, 80}), 128);
  EXPECT_FLOAT_EQ(world.solids[1].faces[2].surface.light, doom::brightness(51));
  EXPECT_FLOAT_EQ(world.solids[2].faces[2].surface.light, 1);
}

TEST(Risen3dConvert, NoDefinitionIsTakenForATexture) {
  doom::Level level = risen3d_sample();
  level.sidedefs[level.linedefs[4].front].upper = "$A0064";
  for (const int type : {15'501, 2014}) {
    level.things[0].type = type;
    const world::World world = world_of(level);
    EXPECT_EQ(world.solids.empty(), type == 2014);
    for (const world::Texture& texture : world.textures)
      EXPECT_THAT(texture.name, Not(HasSubstr("$")));
  }
}

TEST(Risen3dCommands, RaisedFenceBesideOneThatLacksADigit) {
  Risen3dBuilder map;
  map.room({0, 0}, {512, 128});
  map.line_3d({128, 16}, {128, 112}, 0, 0, {"$A00064", "$036B000", "STEP1"});
  map.line_3d({256, 16}, {256, 112}, 0, 0, {"$A0064", "$036B000", "STEP1"});
  const ScratchFolder folder;
  const std::string file = folder.write("fence.wad", wad_of(map.finish()));
  EXPECT_THAT(run({"inspect", file, "--at", "128,64"}).out,
              HasSubstr("  64 to 100: lower part of linedef 4;"));
  EXPECT_THAT(run({"inspect", file, "--at", "256,64"}).out, HasSubstr("Solid spans: none"));
  const Outcome checked = run({"check", file});
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(checked.out, HasSubstr("linedef 5 is an ordinary line, as its front upper texture is "
                                     "$A0064, which has 6 characters, not 7"));
  EXPECT_EQ(run({"reject", file, "-o", file}).status, 0);
  EXPECT_EQ(rows_in(read_file(file)), Rows{"0"});
}

TEST(Risen3dCommands, InspectListsAStackAndRefusesWhatIsNoPlace) {
  EXPECT_THAT(run({"inspect", sample_path(), "--at", "800,400.5"}).out,
              testing::ContainsRegex(
                  "80 to 96: flats.*176 to 192: flats.*  0: the floor; 80 of.*  96: .*  192: "));
  EXPECT_THAT(run({"inspect", sample_path(), "--at", "800,400", "--json"}).out,
              HasSubstr("\"standing\""));
  for (const char* place : {"800", "a,b", "1,2,3", "nan,0", "1e99,0", "-500,-500"}) {
    EXPECT_EQ(run({"inspect", sample_path(), "--at", place}).status, 2) << place;
  }
}

TEST(Risen3dReject, StructuresHideNothingAndControlSectorsStayOutOfView) {
  const doom::Level sample = risen3d_sample();
  std::vector<bool> is_in_yard(sample.sectors.size());
  for (const doom::Linedef& line : sample.linedefs) {
    if (sample.vertices[line.from].at.y < 0 || line.back == no_index) continue;
    is_in_yard[sample.sector_of(line.front)] = is_in_yard[sample.sector_of(line.back)] = true;
  }
  for (const doom::Level& level : {sample, level_in(with_nodes(wad_of(sample)))}) {
    for (const reject::Heights heights : {reject::Heights::closed_lines, reject::Heights::tight}) {
      const BitMatrix sight = visible(level, heights);
      for (std::size_t a = 0; a < sight.size(); ++a) {
        for (std::size_t b = 0; b < sight.size(); ++b) {
          EXPECT_TRUE(sight.test(a, b) || !is_in_yard[a] || !is_in_yard[b]) << a << " " << b;
        }
        if (!is_in_yard[a] && sample.sectors[a].light == 1) {
          EXPECT_FALSE(sight.test(0, a)) << a;
        }
      }
    }
  }
}

/// Three rooms in a row, with a shut door in the middle.
Risen3dBuilder shut_door() {
  Risen3dBuilder map;
  map.room({0, 0}, {256, 256});
  map.room({256, 0}, {272, 256}, 0, 0);
  map.room({272, 0}, {512, 256});
  return map;
}

TEST(Risen3dReject, HeightsAndTranslucencyOpenNoDoor) {
  for (const auto& [special, tag] :
       {std::pair(2, -2), std::pair(999, -2), std::pair(277, 0), std::pair(278, 0)}) {
    Risen3dBuilder map = shut_door();
    map.trigger(0, 1, special, tag);
    map.line_3d({64, 64}, {64, 128}, 0, 0, step);
    map.line_3d({64, 64}, {64, 128}, 0, 0, ladder);
    const doom::Level level = level_in(wad_of(map.finish()));
    EXPECT_FALSE(visible(level, reject::Heights::closed_lines).test(0, 2)) << special;
    EXPECT_FALSE(visible(level, reject::Heights::tight).test(0, 2)) << special;
    const play::Machinery machinery(level);
    for (const play::Trigger& trigger : machinery.triggers()) {
      EXPECT_FALSE(trigger.source == play::Trigger::Source::line && trigger.action.moves());
    }
  }
}

TEST(Risen3dReject, ThingsMayStickOutOfTheirSectorsByAnyAmount) {
  Hall map;
  map.fence({"$A00900", "$000A000"});
  const play::Rules rules = play::detect_rules(map.level());
  EXPECT_EQ(reachable_heights(map.level(), rules, play::Trust::given_files).largest_thing.height,
            play::unbounded);
}

TEST(Risen3dMoves, NamesThePlatformThatALiftCarries) {
  Hall hall;
  const std::uint32_t first = hall.lift();
  const ScratchFolder folder;
  const std::string file = folder.write("lift.wad", wad_of(hall.finish()));
  const std::string platform =
      fmt::format("carries a 3D platform (linedefs {}, {}, {}, {}; flats of sector {}): top ",
                  first, first + 1, first + 2, first + 3, hall.back(first).sector);
  EXPECT_THAT(run({"moves", file}).out, HasSubstr(platform + "16 -> 208"));
  EXPECT_THAT(run({"moves", file, "--fire", fmt::format("{},{}", first + 4, first + 5)}).out,
              HasSubstr(platform + "208 -> 16"));
  EXPECT_THAT(run({"moves", file, "--json"}).out, HasSubstr("\"platform\""));
  EXPECT_THAT(run({"moves", file, "--sector", std::to_string(hall.back(first).sector)}).out,
              testing::AllOf(HasSubstr(platform + "16 -> 208"),
                             testing::Not(HasSubstr("no trigger moves it"))));
}

TEST(Risen3dMoves, SectorWithFlatsAnswersToItsControlSectorsTag) {
  Risen3dBuilder map = shut_door();
  const SectorId control = map.front(map.give_flats(1)).sector;
  map.level().sectors[control].tag = 7;
  const int button = static_cast<int>(map.trigger(0, 1, 103, 7));
  const play::Machinery machinery(map.level());
  play::Simulation simulation(machinery);
  simulation.play(std::array{button});
  EXPECT_EQ(simulation.sectors()[1].ceiling, 124);
  EXPECT_TRUE(visible(map.level(), reject::Heights::tight).test(0, 2));
}

}  // namespace
}  // namespace sectorkit::test::products_test
