#include "nodes/whole_level.hpp"

#include <gmock/gmock.h>

#include "nodes/tree_oracle.hpp"
#include "support/blockmap_lists.hpp"
#include "support/engine_level.hpp"
#include "support/level_writer.hpp"
#include "support/projects.hpp"
#include "support/random_level.hpp"
#include "support/seeds.hpp"
#include "support/tables.hpp"

namespace sectorkit::test::whole_level_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Seg = doom::Nodes::Seg;

/// A level as it is read after a build.
struct Built {
  explicit Built(const doom::Level& drawn, const NodeSettings& settings = {})
      : whole(nodes::build_whole_level(level_in(wad_of(drawn)).source, settings)),
        level(doom::read_level(whole.lumps)),
        tree(doom::read_nodes(level).trees.at(0)) {}

  [[nodiscard]] std::uint32_t sector_at(Spot spot) const {
    return sector_by_tree(level, tree, spot);
  }
  [[nodiscard]] std::vector<Seg> segs_of(std::uint32_t linedef) const {
    std::vector<Seg> segs;
    std::ranges::copy_if(tree.subsectors.values(), std::back_inserter(segs),
                         [&](const Seg& seg) { return seg.linedef == linedef; });
    return segs;
  }
  [[nodiscard]] Rows rows() const {
    return rows_of(whole.lumps.data("REJECT"), level.sectors.size());
  }

  nodes::WholeLevel whole;
  doom::Level level;
  doom::Nodes tree;
};

std::vector<std::string> names_in(const doom::LevelLumps& level) {
  std::vector<std::string> names;
  for (const archive::Lump& lump : level.lumps) names.push_back(lump.name);
  return names;
}

TEST(WholeLevel, HasItsLumpsInTheEnginesOrder) {
  doom::Level level = elbow().finish();
  level.format = doom::Format::hexen;
  EXPECT_THAT(names_in(Built(level).whole.lumps),
              ElementsAre("MAP01", "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS",
                          "NODES", "SECTORS", "REJECT", "BLOCKMAP", "BEHAVIOR"));
  level.format = doom::Format::udmf;
  EXPECT_THAT(names_in(Built(level).whole.lumps),
              ElementsAre("MAP01", "TEXTMAP", "ZNODES", "REJECT", "ENDMAP"));
}

TEST(WholeLevel, InUdmfComesOutTheSameAgainAndWarnsOfALightmap) {
  doom::Level level = elbow().finish();
  level.format = doom::Format::udmf;
  doom::LevelLumps drawn = level_in(wad_of(level)).source;
  drawn.put("LIGHTMAP", Blob::own(std::string("baked")));
  const nodes::WholeLevel once = nodes::build_whole_level(drawn);
  EXPECT_THAT(once.table.notices, testing::Contains(HasSubstr("LIGHTMAP")));
  EXPECT_TRUE(once.lumps.edits_to(nodes::build_whole_level(once.lumps).lumps).empty());
}

TEST(WholeLevel, DoesNotHandItsOwnOptionsToTheWholeWad) {
  std::vector<archive::Lump> lumps = lumps_of(elbow().finish());
  lumps.insert(lumps.begin() + 2, {"RMBOPTS", Blob::own(std::string("BLIND 0 1"))});
  const project::Project file = project_of(archive::make_wad(lumps));
  const std::array<std::size_t, 1> levels{0};
  EXPECT_THAT(build_levels(file, levels, {.nodes = NodeSettings()}).at(0).failure,
              HasSubstr("has RMBOPTS among"));
  EXPECT_TRUE(build_levels(file, levels).at(0).built);
}

TEST(WholeLevel, ChangesNoRecordAndComesOutTheSameAgain) {
  for_each_seed(30, [](std::uint32_t seed) {
    const doom::LevelLumps drawn = level_in(wad_of(random_level(seed, Oddity::crossings))).source;
    const doom::LevelLumps once = nodes::build_whole_level(drawn).lumps;
    for (const char* name : {"THINGS", "LINEDEFS", "SIDEDEFS", "SECTORS"})
      EXPECT_TRUE(once.data(name).text() == drawn.data(name).text()) << name;
    const doom::LevelLumps between = nodes::build_whole_level(once, {NodeFormat::zgl3}).lumps;
    EXPECT_TRUE(once.edits_to(nodes::build_whole_level(once).lumps).empty());
    EXPECT_TRUE(
        once.edits_to(nodes::build_whole_level(between, {}, {}, {.discard_effects = true}).lumps)
            .empty());
  });
}

TEST(WholeLevel, HasTheTableThatItsNodesAndBlockmapAskFor) {
  std::size_t hidden = 0;
  for_each_seed(90, [&](std::uint32_t seed) {
    const Built built(random_level(seed, seed % 2 == 0 ? Oddity::tricks : Oddity::crossings),
                      {.best = seed % 3 == 0});
    EXPECT_TRUE(
        reject::build_level(built.level, {}, {.discard_effects = true}).table.lump().text() ==
        built.whole.lumps.data("REJECT").text());

    const EngineLevel engine =
        EngineLevel::load(archive::make_wad(built.whole.lumps.lumps).text()).value();
    std::mt19937 random(seed);
    const std::vector<EngineLevel::Actor> actors = engine.scatter_actors(30, random);
    for (const EngineLevel::Actor& looker : actors) {
      for (const EngineLevel::Actor& target : actors) {
        if (!engine.rejects(looker.sector, target.sector)) continue;
        ++hidden;
        ASSERT_FALSE(engine.sees_by_nodes(looker, target) ||
                     engine.sees_by_blockmap(looker, target))
            << "from " << looker.at.x << ", " << looker.at.y << " in sector " << looker.sector
            << " to " << target.at.x << ", " << target.at.y << " in " << target.sector;
      }
    }
  });
  EXPECT_GT(hidden, 1000);
}

/// A hall with pillars, so that there is something to split.
class Tricks : public testing::Test {
 protected:
  Tricks() {
    map.pillar(hall, {100, 500}, {140, 560});
    map.pillar(hall, {800, 90}, {850, 130});
  }
  void loop(const std::vector<Spot>& corners, SectorId right, SectorId left) {
    for (std::size_t i = 0; i < corners.size(); ++i)
      map.line(corners[i], corners[(i + 1) % corners.size()], right, left);
  }

  MapBuilder map;
  const SectorId hall = map.room({0, 0}, {1024, 1024});
};

TEST_F(Tricks, ASelfReferencingSectorHoldsWhatIsWithinItsLines) {
  const SectorId bridge = map.sector(64);
  loop(box({400, 400}, {600, 600}), bridge, bridge);
  for (const bool best : {false, true}) {
    const Built built(map.finish(), {.best = best});
    for (double x = 10.5; x < 1024; x += 40) {
      for (double y = 150.5; y < 1024; y += 40) {
        if (x > 100 && x < 140) continue;
        EXPECT_EQ(built.sector_at({x, y}), x > 400 && x < 600 && y > 400 && y < 600 ? bridge : hall)
            << x << ", " << y;
      }
    }
  }
}

TEST_F(Tricks, ASelfReferencingLineThroughAWallLendsNoSectorToTheOtherSide) {
  const SectorId bridge = map.sector(64);
  loop(box({400, 900}, {600, 1200}), bridge, bridge);
  const Built built(map.finish());
  EXPECT_NE(built.sector_at({390, 1100}), hall);
  EXPECT_NE(built.sector_at({500, 1100}), hall);
  EXPECT_EQ(built.sector_at({390, 1000}), hall);
}

TEST_F(Tricks, ATriggerLineThatOverrunsItsSectorTakesNoFloorFromTheNext) {
  const SectorId dais = map.island(hall, {480, 700}, {520, 720});
  map.line({200, 710}, {800, 710}, dais, dais);
  const Built built(map.finish());
  for (double x = 210; x < 800; x += 20) {
    for (const double y : {705, 715})
      EXPECT_EQ(built.sector_at({x, y}), x > 480 && x < 520 ? dais : hall) << x;
  }
}

TEST_F(Tricks, OneWronglySidedLineTakesNoFloorFromItsRoom) {
  const SectorId control = map.room({2000, 0}, {2064, 64});
  map.level().sidedefs[map.level().linedefs[0].front].sector = control;
  const Built built(map.finish());
  EXPECT_FALSE(built.segs_of(0).empty());
  EXPECT_EQ(built.sector_at({1000, 1000}), hall);
  EXPECT_EQ(built.sector_at({2010, 10}), control);
}

TEST_F(Tricks, BestLeavesOutOnlyLinesThatCannotShow) {
  const std::uint32_t trip = map.line({300, 100}, {300, 900}, hall, hall);
  const std::uint32_t fence = map.line({700, 200}, {700, 900}, hall, hall);
  for (doom::Sidedef& side : map.level().sidedefs) side.upper = side.lower = "-";
  map.level().sidedefs[map.level().linedefs[fence].back].middle = "MIDBARS3";
  EXPECT_FALSE(Built(map.finish()).segs_of(trip).empty());
  const Built best(map.finish(), {.best = true});
  EXPECT_TRUE(best.segs_of(trip).empty());
  EXPECT_FALSE(best.segs_of(fence).empty());
}

TEST(Polyobjects, TheirRoomsStayWhole) {
  for_each_seed(20, [](std::uint32_t seed) {
    MapBuilder map;
    const SectorId hall = map.room({0, 0}, {1024, 1024});
    const SectorId room = map.island(hall, {448, 448}, {576, 576});
    std::mt19937 random(seed);
    // The walls of these point at the room.
    for (const double x : {100, 200, 300, 700, 800, 900}) {
      const double y = 460 + static_cast<double>(random() % 80);
      map.pillar(hall, {x, y}, {x + 30, y + 20});
      map.pillar(hall, {y, x}, {y + 20, x + 30});
    }
    const SectorId closet = map.room({2000, 0}, {2256, 256});
    const std::uint32_t first = size32(map.level().linedefs);
    map.pillar(closet, {2080, 120}, {2176, 136});
    map.level().linedefs[first].special = 1;
    map.level().linedefs[first].args[0] = 7;
    map.thing({2128, 128}, 3000, 7);
    map.thing({512, 512}, 3001, 7);
    map.level().format = doom::Format::hexen;

    const Built built(map.finish());
    const std::vector<std::uint32_t> sectors = doom::sectors_of_subsectors(built.level, built.tree);
    EXPECT_EQ(std::ranges::count(sectors, room), 1);
    for (std::uint32_t line = first; line < first + 4; ++line)
      EXPECT_EQ(built.segs_of(line).size(), 1);
  });
}

class BuilderEffects : public testing::Test {
 protected:
  doom::Linedef& line() { return map.level().linedefs[index]; }

  MapBuilder map = corridor(3);
  const std::uint32_t index = map.line_between(0, 1);
};

TEST_F(BuilderEffects, HideSides) {
  line().tag = 998;
  EXPECT_TRUE(Built(map.finish()).segs_of(index).empty());
  line().tag = 0;
  line().special = 1084;
  EXPECT_THAT(Built(map.finish()).segs_of(index),
              ElementsAre(testing::Field(&Seg::on_back, false)));
  line().special = 1085;
  EXPECT_THAT(Built(map.finish()).segs_of(index), ElementsAre(testing::Field(&Seg::on_back, true)));
}

TEST_F(BuilderEffects, LeaveALineOutOfTheBlockmap) {
  const auto lists = [&] {
    return BlockmapLists(Built(map.finish()).whole.lumps.data("BLOCKMAP")).lists;
  };
  const auto has_it = testing::Contains(testing::Contains(static_cast<int>(index)));
  EXPECT_THAT(lists(), has_it);
  line().tag = 999;
  EXPECT_THAT(lists(), testing::Not(has_it));
}

TEST_F(BuilderEffects, SetOrTurnAngles) {
  const auto front_angle = [&] {
    const std::vector<Seg> segs = Built(map.finish()).segs_of(index);
    return std::ranges::find(segs, false, &Seg::on_back)->angle;
  };
  ASSERT_EQ(front_angle(), 0xc000);
  for (const auto& [special, tag, angle] :
       {std::array{1080, 45, 0xe000}, {1081, 45, 0x2000}, {1082, 5, 0xc005}, {1083, 5, 5}}) {
    line().special = special;
    line().tag = tag;
    EXPECT_EQ(front_angle(), angle) << special;
  }
  EXPECT_THAT(Built(map.finish(), {NodeFormat::xnod}).whole.table.notices,
              testing::Contains(HasSubstr("no seg angles")));
}

TEST_F(BuilderEffects, BlockSight) {
  const Rows blocked{"011", "100", "100"};
  line().tag = 997;
  EXPECT_EQ(Built(map.finish()).rows(), blocked);
  line().tag = 0;
  line().special = 108;
  line().args[4] = 1;
  map.level().format = doom::Format::hexen;
  EXPECT_EQ(Built(map.finish()).rows(), blocked);
}

TEST_F(BuilderEffects, ATagThatAnActionUsesIsNone) {
  line().tag = 997;
  line().special = 1;
  EXPECT_TRUE(Built(map.finish()).whole.summary.effects.empty());
  line().special = 0;
  map.trigger(1, 2, 244, 997);
  const Built built(map.finish());
  EXPECT_TRUE(built.whole.summary.effects.empty());
  EXPECT_THAT(built.rows(), testing::Each("000"));
}

TEST_F(BuilderEffects, TheirOwnSpecialsAreNoActions) {
  line().tag = 999;
  line().special = 1084;
  map.level().linedefs[map.line_between(1, 2)].tag = 999;
  const auto leaves_blockmap = testing::Field(&doom::BuilderEffect::leaves_blockmap, true);
  const Built built(map.finish());
  EXPECT_THAT(built.whole.summary.effects, ElementsAre(leaves_blockmap, leaves_blockmap));
  EXPECT_EQ(built.segs_of(index).size(), 1);
  // There the tag is an angle.
  line().special = 1083;
  EXPECT_THAT(doom::builder_effects(map.finish()), testing::Contains(leaves_blockmap).Times(1));
}

TEST_F(Tricks, ALineThatIsNotToBeSplitStaysWhole) {
  const std::uint32_t line = map.line({300, 80}, {400, 950}, hall, hall);
  for (double y = 100; y < 900; y += 100) {
    map.pillar(hall, {200, y}, {220, y + 20});
    map.pillar(hall, {600, y}, {620, y + 20});
  }
  ASSERT_GT(Built(map.finish()).segs_of(line).size(), 2);
  map.level().linedefs[line].tag = 900;
  EXPECT_EQ(Built(map.finish()).segs_of(line).size(), 2);
}

}  // namespace
}  // namespace sectorkit::test::whole_level_test
