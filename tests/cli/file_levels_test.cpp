#include <gmock/gmock.h>

#include <random>

#include "cli/run.hpp"
#include "io/file.hpp"
#include "project/stack_files.hpp"
#include "support/brush_map.hpp"
#include "support/build_writer.hpp"
#include "support/files.hpp"
#include "support/game_archives.hpp"
#include "support/jedi_writer.hpp"
#include "support/projects.hpp"
#include "world/sector_finder.hpp"

namespace sectorkit::test::file_levels_test {
namespace {

using buildengine::Plane;
using testing::HasSubstr;
using testing::Not;

/// Converts a level's file, and keeps what the program said.
class Conversion {
 public:
  explicit Conversion(const std::string& path)
      : outcome(run({"convert", path, "-o", folder.path("out.map")})),
        map(outcome.status == 0 ? read_file(folder.path("out.map")).text() : "") {}

  ScratchFolder folder;
  Outcome outcome;
  BrushMap map;
};

class FileLevels : public testing::Test {
 protected:
  Conversion convert(const buildengine::Map& map) const {
    return Conversion(folder_.write("a.map", write_build_map(map)));
  }
  Conversion convert(const jedi::Level& level) const {
    return Conversion(folder_.write("a.lev", write_lev(level)));
  }

  ScratchFolder folder_;
};

buildengine::Map two_storeys(int upper_floor) {
  buildengine::Map map{.version = 9};
  add_build_room(map, {0, 0, 0}, {128, 128, 96});
  add_build_room(map, {64, 32, upper_floor}, {256, 96, 200});
  return map;
}

TEST_F(FileLevels, RoomsAboveRoomsStayOpen) {
  buildengine::Map map = two_storeys(112);
  map.sectors[0].floor = {.flags = Plane::sloped, .slope = 2048};
  const Conversion result = convert(map);
  EXPECT_THAT(result.outcome.err, Not(HasSubstr("overlap")));
  EXPECT_EQ(result.map.first_fault(), "");
  EXPECT_FALSE(result.map.leaks(16));
  for (const double z : {-31, 95, 113, 199}) EXPECT_FALSE(result.map.is_solid({100, 64, z})) << z;
  for (const double z : {-33, 97, 111, 201}) EXPECT_TRUE(result.map.is_solid({100, 64, z})) << z;
}

TEST_F(FileLevels, JoinedStoreysOpenIntoEachOther) {
  buildengine::Map map = two_storeys(96);
  EXPECT_NE(convert(map).map.first_hit({100, 64, 50}, {100, 64, 150}), nullptr);
  map.sectors[0].ceiling.flags = map.sectors[1].floor.flags = Plane::joined;
  const Conversion joined = convert(map);
  EXPECT_EQ(joined.map.first_hit({100, 64, 50}, {100, 64, 150}), nullptr);
  EXPECT_FALSE(joined.map.leaks(16));
}

TEST_F(FileLevels, OverlapsAreConvertedAndNamed) {
  const Conversion result = convert(two_storeys(48));
  EXPECT_EQ(result.outcome.status, 0);
  EXPECT_THAT(result.outcome.err, HasSubstr("0 and 1"));
  EXPECT_FALSE(result.map.leaks(16));
  const Outcome checked = run({"check", folder_.path("a.map")});
  EXPECT_EQ(checked.status, 0);
  EXPECT_THAT(checked.out, HasSubstr("info sectors-overlap at (128, 64): sectors 0 and 1"));
}

// qbsp loses portals between planes that differ by a rounding.
TEST_F(FileLevels, AWallThatAnotherStoreyCrossesKeepsOnePlane) {
  buildengine::Map map = two_storeys(112);
  map.walls[2].x += 16 * 37;
  map.walls[5].y -= 16 * 11;
  const Vec3 normal = normalized(Vec3{128, 37, 0});
  const Conversion result = convert(map);
  int count = 0;
  for (const BrushMap::Brush& brush : result.map.entities().at(0).brushes) {
    for (const BrushMap::Face& face : brush.faces) {
      const double tilt = length(cross(face.normal, normal));
      if (tilt > 1e-3 || std::abs(face.height_of({128, 128, 0})) > 1e-2) continue;
      EXPECT_LT(tilt, 1e-12);
      ++count;
    }
  }
  EXPECT_GE(count, 4);
}

TEST_F(FileLevels, ALooseLevelFindsItsObjectsBesideIt) {
  jedi::Level level;
  add_jedi_room(level, {0, 0, 0}, {128, 128, 96});
  folder_.write("A.O", "O 1.1\nCLASS: SPIRIT DATA: 0 X: 5 Y: 0 Z: 6 PCH: 0 YAW: 0\nLOGIC: PLAYER");
  const Conversion result = convert(level);
  const auto starts = result.map.of_class("info_player_start");
  ASSERT_EQ(starts.size(), 1);
  EXPECT_EQ(starts[0]->origin().x, 40);
  EXPECT_EQ(starts[0]->keys.at("angle"), "90");
}

TEST_F(FileLevels, AreListedAndCheckedInTheirArchives) {
  buildengine::Map bent = two_storeys(112);
  bent.walls[1].neighbour = 1;
  bent.sectors[1].floor.z = -256 * 300;
  const Blob good = write_build_map(two_storeys(112));
  const std::string grp =
      folder_.write("game.grp", make_grp({{"GOOD.MAP", good},
                                          {"BENT.MAP", write_build_map(bent)},
                                          {"CUT.MAP", good.slice(0, 50)},
                                          {"QUAKE.MAP", Blob::own(std::string("{\n}\n"))}}));
  EXPECT_THAT(run({"list", grp}).out, testing::ContainsRegex("BENT +Build 9"));
  EXPECT_EQ(run({"check", grp, "--level", "good.map"}).status, 0);

  const Outcome warned = run({"check", grp, "--level", "bent", "--json"});
  EXPECT_EQ(warned.status, 1);
  EXPECT_THAT(warned.out, HasSubstr("\"unreturned-link\""));
  EXPECT_THAT(warned.out, HasSubstr("\"floor-above-ceiling\""));

  const Outcome all = run({"check", grp});
  EXPECT_EQ(all.status, 2);
  EXPECT_THAT(all.err, HasSubstr("game.grp, CUT.MAP: ends inside sector 0 of 2"));
  EXPECT_THAT(all.out, HasSubstr("GOOD: no findings"));
  EXPECT_THAT(all.out + all.err, Not(HasSubstr("QUAKE")));
}

TEST_F(FileLevels, RandomDamageIsConvertedOrRefused) {
  buildengine::Map map = two_storeys(96);
  add_build_room(map, {-64, 0, 8}, {0, 128, 80});
  map.sprites = {{.x = 500, .y = -500, .flags = 0x11}, {.x = 500, .y = -500, .flags = 0x21}};
  jedi::Level level;
  add_jedi_room(level, {0, 0, 0}, {128, 128, 96});
  add_jedi_room(level, {128, 0, 8}, {256, 128, 80});
  level.sectors[0].second_altitude = 1;
  level.sectors[0].walls[0].sign.texture = 0;

  std::mt19937 random(7);
  std::array<int, 3> statuses{};
  for (int round = 0; round < 200; ++round) {
    const bool is_text = round % 2 == 0;
    std::string bytes = is_text ? write_lev(level) : std::string(write_build_map(map).text());
    const std::size_t at = random() % bytes.size();
    bytes[at] = is_text ? "0123456789-"[random() % 11] : static_cast<char>(random());
    const std::string path = folder_.write(is_text ? "a.lev" : "a.map", bytes);
    const Outcome outcome = run({"convert", path, "-o", folder_.path("out.map"), "--replace"});
    ++statuses.at(outcome.status);
    EXPECT_TRUE(outcome.status == 0 || outcome.err.find(path) != std::string::npos) << outcome.err;
  }
  EXPECT_GT(statuses[0], 20);
  EXPECT_GT(statuses[2], 20);
}

TEST(FileLevelsCorpus, OpenSpaceStaysOpenAndHasAFloor) {
  std::vector<std::filesystem::path> paths = corpus_files("build", ".map");
  for (const auto& path : corpus_files("blood", ".map")) paths.push_back(path);
  for (const auto& path : corpus_files("jedi", ".lev")) paths.push_back(path);
  if (paths.empty()) GTEST_SKIP() << "needs SECTORKIT_CORPUS";
  for (const std::filesystem::path& path : paths) {
    SCOPED_TRACE(path);
    const Conversion result(path.string());
    ASSERT_EQ(result.outcome.status, 0) << result.outcome.err;
    EXPECT_EQ(result.map.first_fault(), "");

    archive::Stack stack;
    project::add_path(stack, path);
    const world::World world = test::first_world(stack);
    const world::SectorFinder finder(world);
    std::mt19937 random(1);
    std::uniform_real_distribution<double> near(-40, 40);
    for (int i = 0; i < 300; ++i) {
      const world::Sector& sector = world.sectors[random() % world.sectors.size()];
      if (sector.walls.empty()) continue;
      Vec3 place = in_space(sector.walls[random() % sector.walls.size()].from) +
                   Vec3{near(random), near(random), 0};
      place.z = (i % 2 == 0 ? sector.floor : sector.ceiling).plane.at(place) + near(random);
      // Walls and floors without thickness get a little, so places beside them are passed over.
      const auto open_sectors = [&](Vec3 at) {
        std::vector<std::uint32_t> sectors = finder.at(in_plan(at));
        std::erase_if(sectors, [&](std::uint32_t s) {
          return at.z < world.sectors[s].floor.plane.at(at) ||
                 at.z > world.sectors[s].ceiling.plane.at(at);
        });
        return sectors;
      };
      const std::vector<std::uint32_t> here = open_sectors(place);
      const std::array<Vec3, 6> steps{
          {{3, 0, 0}, {-3, 0, 0}, {0, 3, 0}, {0, -3, 0}, {0, 0, 2}, {0, 0, -2}}};
      if (here.empty() || std::ranges::any_of(steps, [&](Vec3 step) {
            return open_sectors(place + step) != here;
          })) {
        continue;
      }
      EXPECT_FALSE(result.map.is_solid(place)) << place.x << ' ' << place.y << ' ' << place.z;
      EXPECT_NE(result.map.first_hit(place, place + Vec3{0, 0, -3e5}), nullptr);
    }
  }
}

}  // namespace
}  // namespace sectorkit::test::file_levels_test
