#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "io/file.hpp"
#include "play/bounds/height_ranges.hpp"
#include "play/simulation/simulation.hpp"
#include "support/files.hpp"
#include "support/map_builder.hpp"
#include "support/projects.hpp"

namespace sectorkit::play::ranges_test {
namespace {

using test::MapBuilder;
using test::SectorId;

/// Fires triggers at random moments, and says where a plane left the ranges, if anywhere.
std::string find_escape(const doom::Level& level, const Rules& oldest, Engine engine, unsigned seed,
                        int firings) {
  const std::array all{reachable_heights(level, oldest, Trust::given_files),
                       reachable_heights(level, oldest)};
  Rules rules = oldest;
  rules.engine = engine;
  const Machinery machinery(level, rules);
  std::vector<const Trigger*> triggers;
  for (const Trigger& trigger : machinery.triggers()) {
    if (trigger.action.acts_on_sectors() && trigger.source != Trigger::Source::timer)
      triggers.push_back(&trigger);
  }
  Simulation simulation(machinery, seed % 2 == 0 ? Simulation::Toss::up : Simulation::Toss::down);
  std::mt19937 random(seed);
  std::set<std::uint32_t> moved;
  for (int i = 0; i < firings && !triggers.empty(); ++i) {
    for (const Motion& motion : simulation.fire(*triggers[random() % triggers.size()]).motions)
      moved.insert(motion.sector);
    simulation.run(std::array{0, 1, 7, 40, 120, 700}[random() % 6]);
    for (const std::uint32_t sector : moved) {
      const SectorState& state = simulation.sectors()[sector];
      for (const HeightRanges& ranges : all) {
        if (!ranges.sectors[sector].floor.contains(state.floor) ||
            !ranges.sectors[sector].ceiling.contains(state.ceiling)) {
          return testing::PrintToString(
              std::tuple(level.source.where, seed, sector, state.floor, state.ceiling));
        }
      }
    }
    std::erase_if(moved, [&](std::uint32_t sector) { return !simulation.is_moving(sector); });
  }
  return {};
}

/// Sectors joined at random, with any actions on them. Movers do not care where lines lie.
doom::Level random_works(unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int count) { return static_cast<int>(random() % count); };
  MapBuilder plan;
  const int count = 3 + below(8);
  for (int i = 0; i < count; ++i) {
    const int floor = 16 * below(8) - (seed % 16 == 0 ? 700 : 0);
    doom::Sector& sector = plan.level().sectors[plan.sector(floor, floor + 40 * below(4))];
    sector.tag = below(2) * (1 + below(4));
    sector.floor_flat = below(3) == 0 ? "FLAT5" : "FLOOR0_1";
  }
  for (int i = 0; i < 2 * count; ++i) {
    const SectorId back = below(8) == 0 ? no_index : below(count);
    doom::Linedef& line =
        plan.level().linedefs[plan.line({8.0 * i, 0}, {8.0 * i, 8}, below(count), back)];
    if (below(12) == 0) line.flags = 0;
    plan.level().sidedefs[line.front].lower = below(2) == 0 ? "-" : "STEP1";
    if (below(3) != 0) continue;
    line.special = seed % 3 == 0   ? 1 + below(141)
                   : below(3) != 0 ? 1 + below(269)
                   : below(3) == 0 ? 0x2f80 + below(0x1080)
                                   : 0x4000 + below(0x4000);
    line.tag = below(30) == 0 ? 0 : 1 + below(4);
  }
  return plan.finish();
}

TEST(HeightRanges, HoldEveryStateOfRandomLevelsInEveryEngine) {
  auto definitions = std::make_shared<Definitions>();
  definitions->texture_heights = {{"STEP1", 16}};
  definitions->first_texture_height = 8;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    const doom::Level level = random_works(seed);
    const Rules rules = detect_rules(level, {.definitions = definitions});
    for (const Engine engine : {Engine::vanilla, Engine::boom, Engine::mbf, Engine::zdoom}) {
      ASSERT_EQ(find_escape(level, rules, engine, seed, 16), "") << name_of(engine);
    }
  }
}

TEST(HeightRanges, HoldEveryStateOfRealLevels) {
  std::vector<std::filesystem::path> paths{test::freedoom(1), test::freedoom(2)};
  for (const char* folder : {"doom", "large"}) {
    for (const auto& path : test::corpus_files(folder, ".wad")) paths.push_back(path);
  }
  for (const auto& path : paths) {
    const project::Project file(
        {.inputs = {path.string()}, .resources = {test::freedoom(2).string()}});
    for (const project::LevelEntry& entry : file.levels()) {
      const doom::Level level = doom::read_level(entry.lumps);
      const Rules rules = detect_rules(level, file.game());
      EXPECT_EQ(find_escape(level, rules, rules.engine, 1, 300), "");
      EXPECT_EQ(find_escape(level, rules, std::max(rules.engine, Engine::mbf21), 2, 300), "");
    }
  }
}

/// A hall, a shut sector and a room in a row, and a closet off the room.
struct Row : MapBuilder {
  SectorId hall = room({0, 0}, {128, 128}, 0, 128);
  SectorId shut = room({128, 0}, {144, 128}, 0, 0);
  SectorId den = room({144, 0}, {272, 128}, 32, 96);
  SectorId closet = room({272, 0}, {336, 128}, 64, 200);

  Row() {
    for (doom::Sector& each : level().sectors) each.floor_flat = "FLOOR0_1";
    level().sectors[hall].floor_flat = "FLAT5";
    level().sectors[shut].floor_flat = "FLAT1";
    level().sectors[closet].floor_flat = "FLAT4";
  }
  /// Puts a special on a wall of its own.
  void add_switch(int special, int tag) {
    doom::Linedef& wall = level().linedefs[line({0, 500}, {8, 500}, hall)];
    wall.special = special;
    wall.tag = tag;
  }
  std::optional<Engine> engine;
  HeightRanges ranges(Trust trust = Trust::given_files, const std::string& with = "") {
    auto definitions = std::make_shared<Definitions>();
    if (!with.empty()) DefinitionReader(*definitions, "with").add_text(Blob::own(with));
    return reachable_heights(
        level(), detect_rules(level(), {.engine = engine, .definitions = definitions}), trust);
  }
};

TEST(HeightRanges, ShutSectorBlocksUnlessSomeFileCouldOpenIt) {
  Row row;
  const auto blocks = [&](Trust trust) {
    const HeightRanges ranges = row.ranges(trust);
    return always_blocks(ranges.sectors[row.hall], ranges.sectors[row.shut]);
  };
  EXPECT_TRUE(blocks(Trust::level_only));
  row.level().sectors[row.shut].tag = 5;
  EXPECT_FALSE(blocks(Trust::level_only));
  EXPECT_TRUE(blocks(Trust::given_files));
  row.add_switch(103, 5);
  EXPECT_EQ(row.ranges().sectors[row.shut], (SectorRange{{0, 0}, {0, 92}}));
}

TEST(HeightRanges, EqualClosedSectorsDoNotBlock) {
  EXPECT_FALSE(always_blocks({{0, 0}, {0, 0}}, {{0, 0}, {0, 0}}));
  EXPECT_TRUE(always_blocks({{0, 0}, {0, 0}}, {{8, 8}, {8, 8}}));
}

TEST(HeightRanges, MovesThatWorkOnceAddUpAndRepeatableOnesHaveNoBound) {
  Row row;
  row.level().sectors[row.den].tag = 1;
  row.add_switch(58, 1);
  row.add_switch(58, 1);
  EXPECT_EQ(row.ranges().sectors[row.den].floor, (Interval{32, 80}));
  row.add_switch(92, 1);
  EXPECT_EQ(row.ranges().sectors[row.den].floor, (Interval{32, unbounded}));
}

TEST(HeightRanges, NeighboursThatMoveOnceDoNotFeedEachOther) {
  Row row;
  row.level().sectors[row.den].tag = 1;
  row.level().sectors[row.closet].tag = 1;
  row.add_switch(71, 1);
  EXPECT_EQ(row.ranges().sectors[row.den].floor, (Interval{32, 72}));
  row.add_switch(70, 1);
  EXPECT_EQ(row.ranges().sectors[row.den].floor.most, unbounded);
}

TEST(HeightRanges, UntaggedStepsAndRingsAreFreeByDefault) {
  Row row;
  row.level().sectors[row.den].tag = 1;
  row.level().sectors[row.closet].floor_flat = "FLOOR0_1";
  row.line_between(row.den, row.closet);
  const HeightRanges ranges = row.ranges(Trust::level_only);
  EXPECT_EQ(ranges.sectors[row.closet], (SectorRange{any_height, {200, 200}}));
  EXPECT_EQ(ranges.sectors[row.shut], (SectorRange{any_height, {0, 0}})) << "the ring";
  EXPECT_EQ(ranges.sectors[row.hall], (SectorRange{{0, 0}, {128, 128}}));
}

TEST(HeightRanges, TagZeroMovesAllUnlessTheOriginalEngineIsRuledOut) {
  Row row;
  row.add_switch(103, 0);
  EXPECT_FALSE(row.ranges().sectors[row.shut].ceiling.is_fixed());
  row.add_switch(242, 0);
  EXPECT_FALSE(row.ranges().sectors[row.shut].ceiling.is_fixed());
  row.engine = Engine::boom;
  EXPECT_TRUE(row.ranges().sectors[row.shut].ceiling.is_fixed());
}

TEST(HeightRanges, UnknownSpecialFreesAllButARisen3dHeightIsNone) {
  Row row;
  row.add_switch(4000, -2);
  EXPECT_EQ(row.ranges().sectors[row.shut], SectorRange{});
  EXPECT_EQ(row.ranges().caveat, "special 4000 is not known");
  row.thing({64, 64}, 15'501);
  EXPECT_TRUE(row.ranges().sectors[row.shut].ceiling.is_fixed());
}

TEST(HeightRanges, OnlyThingsThatAnEngineHasAreKnown) {
  const auto caveat_with = [](int type) {
    Row row;
    row.thing({64, 64}, type);
    return row.ranges(Trust::level_only).caveat;
  };
  for (const int type : {118, 889, 1210, 4005, 5010, 5050, 5080, 5130, 5300, 9300, 0x9000, -28'672})
    EXPECT_EQ(caveat_with(type), "") << type;
  for (const int type : {2009, 5062, 9002, 9150, 9250, 9900, 14'080})
    EXPECT_THAT(caveat_with(type), testing::EndsWith("is not known")) << type;
}

TEST(HeightRanges, OptionsWithinAUdmfLevelAreNoScript) {
  Row row;
  row.level().format = doom::Format::udmf;
  row.level().udmf_namespace = "doom";
  row.level().source.lumps = {{"MAP01"}, {"RMBOPTS", Blob::own(std::string("BLIND 0 1"))}};
  EXPECT_EQ(row.ranges().caveat, "");
  row.level().source.lumps[1].name = "DIALOGUE";
  EXPECT_EQ(row.ranges().caveat, "the level has scripts");
}

TEST(HeightRanges, ThingsRunDoomsSpecialsWhereZdoomTranslatesThem) {
  Row row;
  row.level().format = doom::Format::udmf;
  row.level().sectors[row.shut].tag = 5;
  row.thing({64, 64}, 3001);
  row.level().things.back().special = 2;
  row.level().things.back().args[0] = 5;
  row.level().udmf_namespace = "doom";
  EXPECT_EQ(row.ranges().sectors[row.shut].ceiling.most, 0);
  row.level().udmf_namespace = "ZDoomTranslated";
  EXPECT_GE(row.ranges().sectors[row.shut].ceiling.most, 92);
}

TEST(HeightRanges, SlopeFreesTheSectorsOnItsLine) {
  Row row;
  row.trigger(row.den, row.closet, 340);
  const HeightRanges ranges = row.ranges();
  EXPECT_EQ(ranges.sectors[row.den], SectorRange{});
  EXPECT_EQ(ranges.sectors[row.closet], SectorRange{});
  EXPECT_TRUE(ranges.sectors[row.hall].floor.is_fixed());
}

TEST(HeightRanges, FollowBossActionsAndLineEffects) {
  Row row;
  row.level().sectors[row.shut].tag = 5;
  const auto door_top = [&](const std::string& with) {
    return row.ranges(Trust::given_files, with).sectors[row.shut].ceiling.most;
  };
  EXPECT_EQ(door_top("map MAP01 {\r\n bossaction = Cyberdemon, 2, 5 // opens\r\n}"), 92);
  EXPECT_EQ(door_top("map MAP02 { bossaction = Cyberdemon, 2, 5 }"), 0);
  EXPECT_EQ(door_top("MAP map01 { BossAction = Imp, 2, 5\n bossaction = clear }"), 0);
  EXPECT_EQ(door_top("Frame 9\nUnknown 1 = 2\nUnknown 2 = 5\n\n[CODEPTR]\nFRAME 9 = LineEffect\n"),
            92);
  EXPECT_EQ(door_top("Frame 9\nUnknown 1 = 2\nUnknown 2 = 5\n"), 0);
  row.level().source.name = "CASTLE";
  row.level().source.lumps = {{"MAP02"}};
  EXPECT_EQ(door_top("map MAP02 { bossaction = Cyberdemon, 2, 5 }"), 92) << "by its marker";
  row.level().sectors[row.shut].tag = 666;
  EXPECT_EQ(door_top(""), 92) << "a Keen";
}

TEST(HeightRanges, OnlyCrushersAndDoorsThatDropCrush) {
  Row row;
  row.level().sectors[row.shut].tag = 1;
  row.level().sectors[row.closet].tag = 2;
  row.add_switch(63, 1);
  EXPECT_THAT(row.ranges().crushes, testing::Each(false));
  row.add_switch(63, 2);
  EXPECT_THAT(row.ranges().crushes, testing::ElementsAre(false, false, false, true));
  row.add_switch(49, 1);
  EXPECT_TRUE(row.ranges().crushes[row.shut]);
}

TEST(HeightRanges, LargestThingFollowsThingsAndPatches) {
  Row row;
  EXPECT_EQ(row.ranges().largest_thing.height, 56);
  row.thing({64, 64}, 16);
  EXPECT_EQ(row.ranges().largest_thing.height, 110);
  row.thing({64, 64}, 2011);
  row.thing({64, 64}, 14);
  EXPECT_EQ(row.ranges().things[1].height, 0);
  EXPECT_EQ(row.ranges().things[2].height, 110);
  const ThingSize patched =
      row.ranges(Trust::given_files, "Thing 12 (Imp)\nHeight = 19660800\n").largest_thing;
  EXPECT_EQ(patched.height, 300);
  EXPECT_EQ(patched.radius, 128);
  EXPECT_EQ(row.ranges(Trust::level_only).largest_thing.height, unbounded);
}

}  // namespace
}  // namespace sectorkit::play::ranges_test
