#include "reject/effects/effects.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "reject/build/build.hpp"
#include "reject/build/level_plan.hpp"
#include "reject/effects/bands.hpp"
#include "reject/effects/gaps.hpp"
#include "support/failure.hpp"
#include "support/level_writer.hpp"
#include "support/random_level.hpp"
#include "support/seeds.hpp"
#include "support/sight_oracle.hpp"
#include "support/tables.hpp"

namespace sectorkit::test::effects_test {
namespace {

using namespace reject;
using doom::Level;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

BuiltLevel build(const Level& level, const std::string& options) {
  return build_level(level, {parse_options(options, "test.rej"), true});
}

Rows rows(const Level& level, const std::string& options) {
  return rows_of(build(level, options).table.lump(), level.sectors.size());
}

Rows in_corridor(const std::string& options) { return rows(corridor().finish(), options); }

std::string column(const Rows& table, std::size_t target) {
  std::string bits;
  for (const std::string& row : table) bits += row[target];
  return bits;
}

TEST(Effects, DistancesInACorridor) {
  const std::pair<const char*, const char*> examples[] = {{"{0} 0 (0)", "11111111"},
                                                          {"{0} 1 (0)", "01111111"},
                                                          {"{0} 3 (0)", "00011111"},
                                                          {"INV {0} 1 (0)", "10000000"},
                                                          {"INV {0} 2 (0)", "11000000"},
                                                          {"INV {0} 4 (0)\n{0} 2 (0)", "00110000"},
                                                          {"INV {0} 2 (0)\n{0} 4 (0)", "11001111"},
                                                          {"INV {0} 2 (0)\n{0} 2 (0)", "11111111"},
                                                          {"BAND {0} 3 5 (0)", "00111000"},
                                                          {"INV BAND {0} 3 5 (0)", "11000111"},
                                                          {"LENGTH 2", "00011111"},
                                                          {"DISTANCE 1", "00011111"},
                                                          {"DISTANCE 300", "00000111"},
                                                          {"DISTANCE 299", "00001111"}};
  for (const auto& [options, expected] : examples) {
    EXPECT_EQ(in_corridor(fmt::format(fmt::runtime(options), "BLIND"))[0], expected) << options;
    EXPECT_EQ(column(in_corridor(fmt::format(fmt::runtime(options), "SAFE")), 0), expected)
        << options;
  }
}

TEST(Effects, BandOverridesTheOtherFormsOfAnotherSection) {
  const Level level = corridor().finish();
  for (const std::string word : {"BLIND", "SAFE"}) {
    const std::string band = "BAND " + word + " 3 5 (0)\n";
    const std::string plain = word + " 1 (0 7)\n";
    const Rows expected = rows(level, band + word + " 1 (7)");
    const std::string level_band = fmt::format("{}MAP01\n{}", plain, band);
    const std::string general_band = fmt::format("{}MAP01\n{}", band, plain);
    EXPECT_EQ(rows(level, level_band), expected);
    EXPECT_THAT(build(level, level_band).notices, testing::IsEmpty());
    EXPECT_EQ(rows(level, general_band), expected);
    EXPECT_THAT(build(level, general_band).notices, ElementsAre(HasSubstr("the BAND of line 1")));
    for (const std::string& both : {level_band + plain, general_band + band})
      EXPECT_THAT(failure_of([&] { return build(level, both); }), HasSubstr("cannot have both"));
  }
}

TEST(Effects, BlindOnAMemberSaysThatItCoversTheGroup) {
  const Level level = corridor().finish();
  EXPECT_THAT(build(level, "GROUP 5 (2 4)\nBLIND 0 (2)").notices,
              ElementsAre(HasSubstr("covers all 3 sectors of the GROUP on line 1, as sector 2")));
  for (const std::string sectors : {"5", "2 5", "3"})
    EXPECT_THAT(build(level, "GROUP 5 (2 4)\nBLIND 0 " + sectors).notices, testing::IsEmpty());
}

TEST(Effects, BlindAndSafeSectorsInTheElbow) {
  const Level level = elbow().finish();
  EXPECT_EQ(rows(level, ""), elbow_rows);
  EXPECT_THAT(rows(level, "EXCLUDE 1 1"), ElementsAre("0001", "0100", "0000", "1000"));
  EXPECT_THAT(rows(level, "SAFE 0 1"), ElementsAre("0101", "0100", "0100", "1100"));
  EXPECT_THAT(rows(level, "BLIND 0 1"), ElementsAre("0001", "1111", "0000", "1000"));
}

// RMB's manual numbers its corridor from 1, so sector 0 is an extra one before that.
Rows in_manual(const std::string& options) {
  Rows table = rows(corridor(9).finish(), options);
  for (std::string& row : table) row.erase(0, 1);
  return table;
}

TEST(Effects, EachListedSectorHasItsOwnBand) {
  EXPECT_EQ(in_manual("BAND BLIND 3 5 (1 2)")[1], "00111000");
  EXPECT_EQ(in_manual("BAND BLIND 3 5 (1 2)")[2], "00011100");
  EXPECT_EQ(in_manual("INVERT BAND BLIND 3 5 (1 2)")[2], "11100011");
  EXPECT_EQ(in_manual("BLIND 3 (5 7)")[5], "11000001");
  EXPECT_EQ(in_manual("BLIND 3 (5 7)")[7], "11110000");
  EXPECT_EQ(in_manual("INV BLIND 1 (2 3 4)")[3], "00100000");
  EXPECT_EQ(in_manual("INVERT SAFE 1 (2 3 4)")[4], "00010000");
  EXPECT_EQ(in_manual("INV BLIND 4 1\nBLIND 2 1")[1], "00110000");
  EXPECT_EQ(in_manual("INV BLIND 2 1\nBLIND 4 1")[1], "11001111");
}

TEST(Effects, DistanceIsTheGapBetweenSectors) {
  MapBuilder map;
  const double edges[] = {-70, 0, 70, 140, 210, 280, 350, 460, 530};
  for (int i = 0; i < 8; ++i) map.room({edges[i], 0}, {edges[i + 1], 64});
  EXPECT_EQ(rows(map.level(), "DISTANCE 300")[1], "00000001");
  EXPECT_EQ(rows(map.level(), "DISTANCE 130")[1], "00001111");
}

TEST(Effects, IncludeOverridesAllButExclude) {
  EXPECT_EQ(in_manual("EXCLUDE (1 2) (4 5)")[2], "00011000");
  EXPECT_EQ(in_manual("EXCLUDE (1 2) (4 5)")[4], "00000000");
  const Rows table = in_manual("EXCLUDE 2 6\nINCLUDE (1 2) (5 6)\nBLIND 0 (1 2)\nLENGTH 1");
  EXPECT_EQ(table[1], "11110011");
  EXPECT_EQ(table[2], "11110111");
  EXPECT_EQ(rows(elbow().finish(), "INCLUDE 0 3")[0], "0000");
}

TEST(Effects, TheLastOfAKindWinsAndOtherKindsAddUp) {
  EXPECT_EQ(in_corridor("SAFE 2 3\nSAFE 0 3"), in_corridor("SAFE 0 3"));
  EXPECT_EQ(in_corridor("SAFE 0 (1 2 3)\nSAFE 1 (3 4 5)"), in_corridor("SAFE 0 1 2\nSAFE 1 3-5"));
  EXPECT_EQ(in_corridor("SAFE 1 3\nBLIND 0 3")[3], "11111111");
  EXPECT_EQ(in_corridor("SAFE 1 3\nBLIND 0 3"), in_corridor("BLIND 0 3\nSAFE 1 3"));
  EXPECT_EQ(in_corridor("LENGTH 1\nLENGTH 5\nDISTANCE 1\nDISTANCE 900")[0], "00000011");
  EXPECT_EQ(in_corridor("INV BAND BLIND 1 1 0\nBAND BLIND 2 2 0\nSAFE 0 0")[0], "11000000");
  EXPECT_EQ(in_corridor("PREPROCESS 4\nNOMAP\nNODOOR 1"), in_corridor(""));
}

TEST(Effects, AGroupIsOneSector) {
  const Level level = corridor(11).finish();
  const Rows ambush = rows(level, "GROUP 5 (2 4 7)\nBLIND 0 (5)\nINCLUDE 5 10");
  const Rows inward = rows(level, "GROUP 5 (2 4 7)\nBLIND 1 (5)");
  for (const int member : {2, 4, 5, 7}) {
    EXPECT_EQ(ambush[member], "11111111110");
    EXPECT_EQ(inward[member], "11010010111");
  }
  EXPECT_EQ(column(rows(level, "GROUP 5 (2 4 7)\nEXCLUDE 4 10"), 10), "00001000000");
  EXPECT_EQ(rows(level, "GROUP 5 2\nGROUP 7 2\nEXCLUDE 0 5")[0], "00100101000");
  EXPECT_EQ(in_corridor("GROUP 1 (2 3 4)\nLENGTH 2")[0], "00000011");
  EXPECT_EQ(rows(elbow().finish(), "GROUP 1 0"), Rows(4, "0000"));
}

/// The room under PERFECT in RMB's manual. Sectors 0 to 6 lie elsewhere.
Rows in_dark_room(const std::string& options) {
  MapBuilder map;
  for (int i = 0; i < 16; ++i) map.sector();
  map.outline(box({0, 0}, {60, 30}), 9, no_index);
  map.outline({{0, 30}, {0, 300}, {400, 300}, {400, 0}, {60, 0}, {60, 30}}, 12, no_index);
  map.outline(box({-100, 0}, {0, 300}), 10, no_index);
  map.outline(box({400, 0}, {500, 300}), 11, no_index);
  map.outline(box({40, 100}, {120, 260}), 13, 12);
  map.outline(box({200, 200}, {260, 260}), 14, 12);
  map.outline(box({200, 40}, {260, 140}), 15, 12);
  map.outline(box({300, 200}, {340, 260}), 7, 12);
  map.outline(box({300, 70}, {340, 140}), 8, 12);
  Rows table = rows(map.level(), options);
  for (std::string& row : table) row.erase(0, 7);
  return {table.begin() + 7, table.end()};
}

TEST(Effects, ARoomTakesInItsEnclosedSectors) {
  const std::string in = "000000000";
  const std::string out = "110001111";
  EXPECT_EQ(in_dark_room("SAFE 1 12"), (Rows{in, in, out, out, out, in, in, in, in}));
  Rows perfect(9, "000001000");
  perfect[5] = in;
  EXPECT_EQ(in_dark_room("SAFE 1 12\nPERFECT"), perfect);
  const std::string lit = "000001111";
  EXPECT_EQ(in_dark_room("SAFE 1 12\nPROCESS 7 8"),
            (Rows{lit, lit, lit, lit, lit, in, in, in, in}));
  EXPECT_EQ(in_dark_room("BLIND 1 13")[6], "111111011");
  EXPECT_EQ(in_dark_room("LENGTH 1")[3], "000010000");
}

TEST(Effects, NestedJoinedAndSelfReferencingSectorsAreEnclosed) {
  MapBuilder map;
  map.room({0, 0}, {400, 400});
  map.room({400, 0}, {500, 400});
  map.island(map.island(0, {20, 20}, {120, 120}), {40, 40}, {60, 60});
  map.island(0, {200, 20}, {240, 60});
  map.outline(box({240, 20}, {280, 60}), map.sector(), no_index);
  for (doom::Linedef& line : map.level().linedefs) {
    if (map.level().sector_of(line.front) == 5 && line.back == no_index) line.back = 0;
  }
  const SectorId bridge = map.sector();
  map.outline(box({20, 300}, {60, 340}), bridge, bridge);
  map.pillar(map.island(0, {200, 200}, {300, 300}), {240, 240}, {260, 260});
  EXPECT_EQ(rows(map.level(), "SAFE 1 0")[1], "10111110");
  EXPECT_EQ(rows(map.level(), "SAFE 1 2")[1], "00110000");
  EXPECT_EQ(rows(map.level(), "PERFECT\nLENGTH 1")[bridge], "01111101");
}

TEST(Effects, LinesBlockOneWayOrBoth) {
  MapBuilder map = corridor(5);
  std::array<std::uint32_t, 4> lines{};
  for (std::uint32_t i = 0; i < 4; ++i) lines[i] = map.line_between(i, i + 1);
  const auto table = [&](const char* options) {
    return rows(map.level(), fmt::format(fmt::runtime(options), lines[1], lines[3]));
  };
  EXPECT_THAT(table("BLOCK {0} {1}"), ElementsAre("00001", "00001", "00000", "00000", "11000"));
  EXPECT_THAT(table("ONE {0} {1}"), ElementsAre("00001", "00001", "00000", "00000", "00000"));
  EXPECT_THAT(table("ONE {1} {0}"), ElementsAre("00000", "00000", "00000", "00000", "11000"));
  EXPECT_THAT(table("LINE {0}"), ElementsAre("00111", "00111", "11000", "11000", "11000"));
  EXPECT_THAT(table("LEFT {0}"), ElementsAre("00111", "00111", "00000", "00000", "00000"));
  EXPECT_THAT(table("RIGHT {0}"), ElementsAre("00000", "00000", "11000", "11000", "11000"));
}

TEST(Effects, APairStaysVisibleAlongAnotherLine) {
  MapBuilder map;
  map.room({0, 0}, {100, 128});
  map.room({100, 0}, {200, 64});
  map.room({100, 64}, {200, 128});
  map.room({200, 0}, {300, 128});
  EXPECT_EQ(rows(map.level(), fmt::format("LINE {}", map.line_between(0, 1))), Rows(4, "0000"));
}

TEST(Effects, DoorsAreSectorsWithoutHeight) {
  Level level = corridor().finish();
  for (const int door : {1, 3, 5}) level.sectors[door] = {.tag = 1};
  EXPECT_EQ(rows(level, "DOOR 1")[0], "00001111");
  EXPECT_EQ(rows(level, "DOOR 1\nDOOR 2")[0], "00000011");
  EXPECT_EQ(rows(level, "NODOOR 3\nDOOR 1")[0], "00000011");
}

TEST(Effects, PathOptionsAgreeWithTheOracle) {
  int changed = 0;
  for_each_seed(24, [&](std::uint32_t seed) {
    Level level = random_level(seed, Oddity::none);
    std::mt19937 random(seed);
    std::vector<std::uint32_t> borders;
    std::vector<std::string> notices;
    for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
      const doom::Linedef& line = level.linedefs[i];
      if (line.back != no_index && level.sector_of(line.front) != level.sector_of(line.back))
        borders.push_back(i);
    }
    if (borders.size() < 7) return;
    std::ranges::shuffle(borders, random);
    sight::PathRules rules{
        {borders[0]},
        {borders[1]},
        {borders[2]},
        {{borders[3], borders[4]}, {borders[4], borders[3]}, {borders[5], borders[6]}},
        seed % 2};
    for (std::uint32_t i = 0; i < level.sectors.size(); ++i) {
      // A tag keeps a shut door from counting as a wall.
      level.sectors[i] = {.ceiling = i % 3 == 0 ? 0 : 128, .tag = 1};
      if (i % 3 == 0 && i != 0) rules.doors.push_back(i);
    }
    sight::Plan plan = plan_of(level, notices);
    plan.rules = rules;
    const Rows table = rows(
        level, fmt::format("LINE {}\nRIGHT {}\nLEFT {}\nBLOCK {} {}\nONE {} {}\nDOOR {}\nNODOOR 0",
                           borders[0], borders[1], borders[2], borders[3], borders[4], borders[5],
                           borders[6], seed % 2));
    EXPECT_EQ(table,
              rows_of(RejectTable::from_sight(slow_visible(plan)).lump(), level.sectors.size()));
    changed += static_cast<int>(table != rows(level, ""));
  });
  EXPECT_GT(changed, 12);
}

/// Over 64 boxes with gaps among them, so that some are joined by long ways or not at all.
struct Boxes {
  explicit Boxes(std::uint32_t seed) : random(seed) {
    MapBuilder map;
    double x = 0;
    for (int across = 0; across < 12; ++across) {
      const double width = 10.0 * static_cast<double>(1 + random() % 6);
      for (int up = 0; up < 9; ++up) {
        if (random() % 4 == 0) continue;
        corners.push_back({Spot{x, 40.0 * up}, Spot{x + width, 40.0 * up + 40}});
        map.room(corners.back()[0], corners.back()[1]);
      }
      x += width;
    }
    level = map.finish();
    size = corners.size();
    rooms = Rooms(level, std::vector<bool>(size, true), DisjointSets(size));
    borders.assign(size, std::vector<int>(size, 9999));
    for (std::size_t a = 0; a < size; ++a) borders[a][a] = 0;
    for (const doom::Linedef& line : level.linedefs) {
      if (line.back == no_index) continue;
      const std::uint32_t a = level.sector_of(line.front);
      const std::uint32_t b = level.sector_of(line.back);
      borders[a][b] = borders[b][a] = 1;
    }
    for (std::size_t via = 0; via < size; ++via) {
      for (std::vector<int>& row : borders) {
        for (std::size_t b = 0; b < size; ++b)
          row[b] = std::min(row[b], row[via] + borders[via][b]);
      }
    }
    visible = BitMatrix(size);
    for (std::size_t i = 0; i < size * size; ++i)
      visible.set(i / size, i % size, random() % (1 + 40 * (seed % 2)) == 0);
  }

  template <class Hides>
  [[nodiscard]] BitMatrix without(const Hides& hides) const {
    BitMatrix result = visible;
    for (std::size_t i = 0; i < size * size; ++i) {
      if (hides(i / size, i % size)) result.set(i / size, i % size, false);
    }
    return result;
  }

  std::mt19937 random;
  std::vector<std::array<Spot, 2>> corners;
  Level level;
  std::size_t size = 0;
  Rooms rooms;
  std::vector<std::vector<int>> borders;
  BitMatrix visible;
};

TEST(Effects, BandsAndGapsAgreeWithEveryPairMeasured) {
  for_each_seed(6, [](std::uint32_t seed) {
    Boxes boxes(seed);
    std::vector<Band> bands(boxes.size);
    for (Band& band : bands) {
      band.from = static_cast<int>(boxes.random() % 6);
      band.to = band.from + static_cast<int>(boxes.random() % 20);
      band.hides_outside = boxes.random() % 2 == 0;
    }
    BitMatrix banded = boxes.visible;
    hide_bands(banded, boxes.rooms, bands);
    EXPECT_TRUE(banded == boxes.without([&](std::size_t a, std::size_t b) {
      const int borders = boxes.borders[a][b];
      return (borders >= bands[b].from && borders < bands[b].to) != bands[b].hides_outside;
    }));

    const int distance = 50 * static_cast<int>(seed % 5);
    BitMatrix near = boxes.visible;
    hide_across_gaps(near, boxes.level, boxes.rooms, distance);
    EXPECT_TRUE(near == boxes.without([&](std::size_t a, std::size_t b) {
      const auto gap = [&](double Spot::*axis) {
        return std::max({0.0, boxes.corners[a][0].*axis - boxes.corners[b][1].*axis,
                         boxes.corners[b][0].*axis - boxes.corners[a][1].*axis});
      };
      return boxes.borders[a][b] > 2 && std::hypot(gap(&Spot::x), gap(&Spot::y)) > distance;
    }));
  });
}

TEST(Effects, AGapMayEndInTheMiddleOfALine) {
  MapBuilder map;
  map.polygon({{0, 0}, {400, 300}, {400, 0}});
  map.polygon({{170, 190}, {100, 300}, {150, 300}});
  const Rooms rooms(map.level(), {true, true}, DisjointSets(2));
  for (const int distance : {49, 50}) {
    BitMatrix visible(2);
    visible.invert();
    hide_across_gaps(visible, map.level(), rooms, distance);
    EXPECT_EQ(visible.test(0, 1), distance == 50);
  }
}

TEST(Effects, NoprocessAddsSimpleEffectsToTheStoredTable) {
  const Level level =
      level_in(wad_with_table(elbow().finish(), lump_of({"0100", "0000", "0000", "0000"})));
  const BuiltLevel built = build(level, "NOPROCESS\nBLIND 1 2\nSAFE 2 0\nLENGTH 1\nEXCLUDE 3 3");
  EXPECT_THAT(rows_of(built.table.lump(), 4), ElementsAre("0100", "0000", "1101", "0001"));
  EXPECT_THAT(built.notices, ElementsAre(HasSubstr("2 options had no effect")));
  EXPECT_EQ(rows(level, "NOPROCESS\nGROUP 0 1")[0], "0000");
  EXPECT_EQ(rows(elbow().finish(), "NOPROCESS"), elbow_rows) << "there is no table to start from";
}

TEST(Effects, ReportAndTraceDescribeTheFinalTable) {
  const BuiltLevel built =
      build(corridor().finish(), "REPORT 5\nEXCLUDE 0 (6 7)\nEXCLUDE 7 0\nTRACE 0");
  EXPECT_THAT(std::string(built.far_pairs.text()),
              testing::MatchesRegex("# MAP01[^\n]*\n0,6\n1,7\n"));
  ASSERT_EQ(built.traced.size(), 5U);
  const SightLine line = built.traced[4].line.value();
  EXPECT_LE(line.from.x, 100);
  EXPECT_NEAR(line.to.x, 550, 50);
}

TEST(Options, ListsTakeTagsAndRanges) {
  MapBuilder map = corridor();
  map.level().sectors[2].tag = map.level().sectors[6].tag = 9;
  const std::uint32_t line = map.trigger(3, 4, 0, 12);
  EXPECT_EQ(rows(map.level(), "EXCLUDE 0 (Tag:9 3-4)")[0], "00111010");
  EXPECT_EQ(rows(map.level(), "LEFT tag:12"), rows(map.level(), fmt::format("LEFT {}", line)));
}

TEST(Options, AreReadAsPeopleTypeThem) {
  const Rows clean = in_corridor("INVERT BAND SAFE 2 3 (1 2)\nEXCLUDE (0) (3 4 5)\n");
  for (const std::string& text : std::vector<std::string>{
           "\xef\xbb\xbfinv ba s 2 3 (1,2)\r\n\r\nExc(0)(3, 4 ,5)\r\n\x1ajunk",
           "\tInvert\tBand Safe 2 3 1 2  # d\xc3\xa9j\xe0 \"vu\r e 0 3-5#x",
           "INV BAND SAFE 2,3,(1 - 2)\nEXCLUDE\xc2\xa0( 0 ) ( 3 4 5 5 )" + std::string(2, '\0')}) {
    EXPECT_EQ(in_corridor(text), clean) << text;
  }
}

TEST(Options, MistakesNameTheLineTheCauseAndTheNearestValidWord) {
  MapBuilder map = corridor();
  map.level().sectors[1].tag = 7;
  const std::string inner = std::to_string(map.line({20, 10}, {20, 50}, 0, 0));
  const std::pair<std::string, std::string> mistakes[] = {
      {"BLNID 0 1", "unknown word 'BLNID'; did you mean BLIND?"},
      {"PR 3", "'PR' is ambiguous; did you mean PREPROCESS or PROCESS?"},
      {"INV LINE 3", "did you mean BLIND?"},
      {"BLIND 0 (8)", "sector 8 is out of range; the last in MAP01 is 7"},
      {"BLIND 0 (2-99)", "sector 99 is out of range"},
      {"BLIND -1 (2)", "the nearest valid number is 0"},
      {"BLIND 1 (2 -3)", "'-3' is out of range"},
      {"LENGTH 99999999999", "out of range"},
      {"DISTANCE 1.5", "'1.5' is not a whole number"},
      {"DISTANCE 1,500", "'500' is too much"},
      {"SAFE 0 (5-3)", "did you mean 3-5?"},
      {"BAND SAFE 5 3 (1)", "did you mean 3 5?"},
      {"SAFE 0 (1 2", "closing bracket"},
      {"SAFE 0 ()", "empty"},
      {"SAFE 0", "write SAFE distance (sectors)"},
      {"SAFE 0 tga:7", "did you mean tag:N?"},
      {"SAFE 0 tag:8", "no sector with tag 8; the nearest is tag:7"},
      {"LINE 0", "no border between sectors: it is one-sided; the nearest number that is one is"},
      {"LEFT " + inner, "it lies within sector 0"},
      {"BLOCK 999 0", "linedef 999 is out of range"},
      {"INV BLIND 0 (1 5)", "sector 5 of MAP01 cannot have both BAND BLIND and BLIND"},
      {"E1M1 LENGTH 3", "put E1M1 on a line of its own"},
      {",", "expected an option"}};
  for (const auto& mistake : mistakes) {
    EXPECT_THAT(failure_of([&] {
                  return build(map.level(), "BAND BLIND 2 4 (3 5)\r\n\r\n" + mistake.first);
                }),
                AllOf(testing::StartsWith("test.rej line 3: "), HasSubstr(mistake.second)));
  }
  EXPECT_THAT(failure_of([] {
                return parse_options({"\xff\xfeS\0 \0", 6}, "x.rej");
              }),
              HasSubstr("UTF-16"));
  EXPECT_THAT(
      failure_of([] { return parse_options(std::string(max_options_size + 1, ' '), "x.rej"); }),
      HasSubstr("limit"));
}

TEST(Options, ListsPastTheirLimitsAreRefused) {
  MapBuilder map = corridor(70);
  for (SectorId i = 0; i < 69; ++i) map.trigger(i, i + 1, 0, 1);
  EXPECT_THAT(failure_of([&] { return build(map.level(), "BLOCK tag:1 tag:1"); }),
              HasSubstr("limit of 4096"));
  map.level().sectors.resize(40'000);
  std::string options = "GROUP 0 1-39999\n";
  for (int i = 0; i < 50; ++i) options += "INCLUDE 0 0\n";
  EXPECT_THAT(failure_of([&] { return build(map.level(), options); }),
              HasSubstr("limit of 4000000"));
}

TEST(Options, RandomDamageIsReadOrRefused) {
  std::mt19937 random(1);
  const Level level = corridor(4).finish();
  const std::string_view letters = "019-:(),\"#[] \nBEMt";
  int refused = 0;
  for (int round = 0; round < 500; ++round) {
    std::string text =
        "inv band safe 1 2 (0-1)\nMAP01\ngroup 1 (2,3)\ninclude 0 1\nnoprocess\nlength 2";
    text[random() % text.size()] = letters[random() % letters.size()];
    const std::string failure = failure_of([&] {
      const LevelOptions options{parse_options(text, "test.rej")};
      return resolve_effects(level, options).notices;
    });
    EXPECT_TRUE(failure.empty() || failure.starts_with("test.rej line ")) << failure;
    refused += static_cast<int>(!failure.empty());
  }
  EXPECT_GT(refused, 250);
}

}  // namespace
}  // namespace sectorkit::test::effects_test
