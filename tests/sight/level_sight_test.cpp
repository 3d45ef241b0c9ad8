#include "reject/build/level_sight.hpp"

#include <gmock/gmock.h>

#include "base/byte_writer.hpp"
#include "doom/bsp/nodes.hpp"
#include "sight/properties.hpp"
#include "support/level_writer.hpp"
#include "support/map_builder.hpp"

namespace sectorkit::test::level_sight_test {
namespace {

using reject::Heights;
using reject::LevelSight;
using reject::Obstacle;
using testing::ElementsAre;
using testing::HasSubstr;

/// One string per looker, with 1 for hidden.
std::vector<std::string> table_of(const doom::Level& level,
                                  Heights heights = Heights::closed_lines) {
  const BitMatrix visible = LevelSight(level, {.heights = heights}).visible();
  std::vector<std::string> rows(visible.size());
  for (std::size_t a = 0; a < rows.size(); ++a) {
    for (std::size_t b = 0; b < rows.size(); ++b) rows[a] += visible.test(a, b) ? '0' : '1';
  }
  return rows;
}

bool sees(const doom::Level& level, SectorId a, SectorId b,
          Heights heights = Heights::closed_lines) {
  return table_of(level, heights)[a][b] == '0';
}

/// Rooms 0 and 4 are the tips of a U.
MapBuilder horseshoe() {
  MapBuilder map;
  map.room({0, 64}, {64, 256});
  map.room({0, 0}, {64, 64});
  map.room({64, 0}, {192, 64});
  map.room({192, 0}, {256, 64});
  map.room({192, 64}, {256, 256});
  return map;
}

/// Rooms of equal width in a row, with these floors and ceilings.
MapBuilder row_of(const std::vector<std::array<int, 2>>& heights) {
  MapBuilder map;
  double x = 0;
  for (const auto [floor, ceiling] : heights) {
    map.room({x, 0}, {x + 200, 128}, floor, ceiling);
    x += 200;
  }
  return map;
}

/// Two alcoves of a hall, 1 and 2, with a pillar between them that starts at the hall's last lines.
MapBuilder alcoves() {
  MapBuilder map;
  const SectorId hall = map.room({0, 0}, {256, 256});
  map.room({-64, 112}, {0, 144});
  map.room({256, 112}, {320, 144});
  map.pillar(hall, {96, 64}, {160, 192});
  return map;
}

TEST(LevelSight, WallsHideWhatLiesAroundTwoCorners) {
  EXPECT_THAT(table_of(horseshoe().finish()),
              ElementsAre("00001", "00000", "00000", "00000", "10000"));
}

TEST(LevelSight, RoomsThatTouchInAPointDoNotSeeEachOther) {
  MapBuilder map;
  map.room({0, 0}, {64, 64});
  map.room({64, 64}, {128, 128});
  EXPECT_THAT(table_of(map.finish()), ElementsAre("01", "10"));
}

TEST(LevelSight, SelfReferencingSectorSeesWhatItsRoomDoes) {
  MapBuilder map = horseshoe();
  const SectorId inner = map.sector();
  map.outline(box({16, 128}, {48, 160}), inner, inner);
  const std::vector<std::string> table = table_of(map.finish());
  EXPECT_EQ(table[inner], table[0]);
  EXPECT_EQ(table[inner][4], '1');
}

TEST(LevelSight, WronglyNamedSectorIsAlsoWhereItsSideLooks) {
  doom::Level level = horseshoe().finish();
  level.sidedefs[level.linedefs[0].front].sector = 4;
  EXPECT_TRUE(sees(level, 0, 4));
}

TEST(LevelSight, UnclosedSectorsSeeEachOtherThroughTheirGaps) {
  doom::Level level = horseshoe().finish();
  std::erase_if(level.linedefs, [&](const doom::Linedef& line) {
    return level.segment_of(line).from.y == 256 * geometry::unit &&
           level.segment_of(line).to.y == 256 * geometry::unit;
  });
  EXPECT_TRUE(sees(level, 0, 4));
}

TEST(LevelSight, OnlyALineWithNeitherFlagNorBackIsAWall) {
  MapBuilder map = row_of({{0, 128}, {0, 128}});
  map.level().linedefs[map.line_between(0, 1)].flags = 0;
  map.line({100, 0}, {100, 128}, no_index, no_index);
  EXPECT_TRUE(sees(map.finish(), 0, 1));

  doom::Level level = alcoves().finish();
  EXPECT_FALSE(sees(level, 1, 2));
  for (doom::Linedef& line : level.linedefs) line.flags |= doom::Linedef::two_sided;
  EXPECT_TRUE(sees(level, 1, 2));
}

TEST(LevelSight, PolyobjectsAreNoWalls) {
  for (const auto& [format, special] :
       {std::pair(doom::Format::hexen, 1), {doom::Format::doom, 348}}) {
    doom::Level level = alcoves().finish();
    level.format = format;
    level.linedefs.back().special = special;
    EXPECT_TRUE(sees(level, 1, 2));
  }
}

TEST(LevelSight, LinkedPortalsHideNothingAndSaySo) {
  doom::Level level = horseshoe().finish();
  level.format = doom::Format::hexen;
  level.linedefs[0].special = 156;
  EXPECT_FALSE(sees(level, 0, 4)) << "a portal that is only looked at leads no monster's sight";
  level.linedefs[0].args[2] = 3;
  EXPECT_TRUE(sees(level, 0, 4));
  EXPECT_THAT(LevelSight(level).notices(), ElementsAre(HasSubstr("portal")));
}

TEST(LevelSight, IsTheSameInEveryFormat) {
  for_each_seed(20, [](std::uint32_t seed) {
    doom::Level level = random_level(seed, Oddity::crossings);
    const std::vector<std::string> table = table_of(level_in(wad_of(level)));
    for (const doom::Format format : {doom::Format::hexen, doom::Format::udmf}) {
      level.format = format;
      EXPECT_EQ(table_of(level_in(wad_of(level))), table);
    }
  });
}

doom::Level replacing(doom::Level level, const std::string& name, const Blob& data) {
  for (archive::Lump& lump : level.source.lumps) {
    if (lump.name == name) lump.data = data;
  }
  return read_level(level.source);
}

TEST(Nodes, EveryFormatGivesTheSameTable) {
  doom::Level level = alcoves().finish();
  const std::vector<std::string> table = table_of(level);
  for (const doom::Format format : {doom::Format::doom, doom::Format::udmf}) {
    level.format = format;
    for (const std::string flags : {"", "-X", "-z", "-g", "-g -X", "-g -z"}) {
      SCOPED_TRACE(flags);
      const doom::Level built = level_in(with_nodes(wad_of(level), flags));
      const doom::StoredNodes nodes = read_nodes(built);
      EXPECT_FALSE(nodes.has_stale);
      EXPECT_EQ(nodes.trees.size(),
                format == doom::Format::doom && flags.starts_with("-g") ? 2 : 1);
      EXPECT_EQ(table_of(built), table);
    }
  }
}

TEST(Nodes, WideFormatsAreRead) {
  const doom::Level plain = level_in(with_nodes(wad_of(alcoves().finish())));
  const doom::Nodes tree = read_nodes(plain).trees.at(0);
  ByteWriter nodes;
  ByteWriter subsectors;
  ByteWriter segs;
  ByteWriter gl_subsectors;
  ByteWriter gl_segs;
  for (const doom::Nodes::Node& node : tree.nodes) {
    for (const std::int64_t value : {node.at.x, node.at.y, node.direction.x, node.direction.y})
      nodes.u16le(value / geometry::unit);
    nodes.name("", 16).u32le(node.children[0]).u32le(node.children[1]);
  }
  for (std::size_t i = 0; i < tree.subsectors.size(); ++i) {
    subsectors.u16le(tree.subsectors[i].size()).u32le(tree.subsectors.start(i));
    gl_subsectors.u32le(tree.subsectors[i].size()).u32le(tree.subsectors.start(i));
  }
  for (const doom::Nodes::Seg& seg : tree.subsectors.values()) {
    const auto start =
        std::ranges::find(plain.vertices, tree.vertices[seg.from], &doom::Vertex::at) -
        plain.vertices.begin();
    segs.u32le(start).name("", 6).u16le(seg.linedef).u16le(seg.on_back ? 1 : 0).u16le(0);
    gl_segs.u32le(start).u32le(0).u16le(seg.linedef).u16le(seg.on_back ? 1 : 0).u32le(-1);
  }
  const Blob wide_nodes = nodes.finish();
  doom::Level wide =
      replacing(plain, "NODES", ByteWriter().name("xNd4", 8).text(wide_nodes.text()).finish());
  wide = replacing(replacing(wide, "SSECTORS", subsectors.finish()), "SEGS", segs.finish());
  wide.source.lumps.insert(wide.source.lumps.end(),
                           {{"GL_VERT", ByteWriter().text("gNd5").finish()},
                            {"GL_SEGS", gl_segs.finish()},
                            {"GL_SSECT", gl_subsectors.finish()},
                            {"GL_NODES", wide_nodes}});
  EXPECT_EQ(read_nodes(wide).trees.size(), 2);
  EXPECT_EQ(table_of(wide), table_of(plain));
}

TEST(Nodes, AWallWithoutSegsIsNoWall) {
  MapBuilder map = row_of({{0, 128}, {0, 128}, {0, 128}});
  const doom::LevelLumps lumps = level_in(with_nodes(wad_of(map.finish()), "-q")).source;
  map.line({300, -8}, {300, 136}, 1);
  doom::Level level = map.finish();
  EXPECT_FALSE(sees(level, 0, 2));
  level.source = lumps;
  EXPECT_TRUE(sees(level, 0, 2));
}

TEST(Nodes, ASectorIsWhereTheNodesPutIt) {
  const doom::Level level = level_in(with_nodes(wad_of(horseshoe().finish())));
  ASSERT_FALSE(sees(level, 0, 4));
  // Send all that the last node gives to one subsector to a subsector of the other tip.
  const doom::Nodes tree = read_nodes(level).trees.at(0);
  const auto subsector_of = [&](SectorId sector) {
    for (std::uint32_t i = 0;; ++i) {
      const doom::Nodes::Seg& seg = tree.subsectors[i][0];
      const doom::Linedef& line = level.linedefs[seg.linedef];
      if (level.sector_of(seg.on_back ? line.back : line.front) == sector) return i | 0x8000;
    }
  };
  std::string nodes(level.source.data("NODES").text());
  for (std::size_t at = 0; at < nodes.size(); at += 28) {
    for (const std::size_t child : {at + 24, at + 26}) {
      if (nodes.substr(child, 2) == ByteWriter().u16le(subsector_of(0)).finish().text())
        nodes[child] = static_cast<char>(subsector_of(4));
    }
  }
  EXPECT_TRUE(sees(replacing(level, "NODES", Blob::own(nodes)), 0, 4));
}

TEST(Nodes, ASubsectorClaimsOnlyItsOwnPartOfAFace) {
  MapBuilder map;
  map.polygon({{0, 0}, {0, 512}, {64, 512}, {64, 64}, {448, 64}, {448, 512}, {512, 512}, {512, 0}});
  const SectorId west = map.room({0, 512}, {64, 576});
  const SectorId east = map.room({448, 512}, {512, 576});
  const doom::Level level = level_in(with_nodes(wad_of(map.finish())));
  ASSERT_FALSE(sees(level, west, east));
  // Give the top of the hall's western arm to the room above it.
  const doom::Nodes tree = read_nodes(level).trees.at(0);
  const auto child_at = [&](Spot spot) {
    return ByteWriter().u16le(tree.subsector_at(spot.point()) | 0x8000).finish();
  };
  std::string nodes(level.source.data("NODES").text());
  for (std::size_t at = 0; at < nodes.size(); at += 28) {
    for (const std::size_t child : {at + 24, at + 26}) {
      if (nodes.substr(child, 2) == child_at({32, 500}).text())
        nodes.replace(child, 2, child_at({32, 540}).text());
    }
  }
  ASSERT_NE(nodes, level.source.data("NODES").text());
  EXPECT_FALSE(sees(replacing(level, "NODES", Blob::own(nodes)), west, east));
}

TEST(Nodes, StaleOrDamagedOnesAreIgnoredWithANotice) {
  const doom::Level level = level_in(with_nodes(wad_of(horseshoe().finish())));
  const Blob other_segs = level_in(with_nodes(wad_of(alcoves().finish()))).source.data("SEGS");
  const Blob loop = ByteWriter().name("", 28).finish();
  for (const doom::Level& broken :
       {replacing(level, "SEGS", other_segs), replacing(level, "NODES", loop),
        replacing(level, "NODES", Blob::own(std::string("XNOD\1")))}) {
    EXPECT_THAT(LevelSight(broken).notices(), ElementsAre(HasSubstr("nodes")));
    EXPECT_EQ(table_of(broken), table_of(level));
  }
}

TEST(ClosedLines, BlockOnlyIfNothingCouldEverOpenThem) {
  MapBuilder map = row_of({{0, 128}, {0, 0}, {0, 128}});
  EXPECT_FALSE(sees(map.finish(), 0, 2));
  EXPECT_TRUE(sees(map.finish(), 0, 2, Heights::ignored));

  doom::Level tagged = map.finish();
  tagged.sectors[1].tag = 7;
  EXPECT_TRUE(sees(tagged, 0, 2));
  EXPECT_FALSE(sees(tagged, 0, 2, Heights::tight));

  map.trigger(0, 1, 1);
  EXPECT_TRUE(sees(map.finish(), 0, 2));
  EXPECT_TRUE(sees(map.finish(), 0, 2, Heights::tight));
}

TEST(ClosedLines, EqualClosedSectorsSeeEachOther) {
  for (const Heights heights : {Heights::closed_lines, Heights::tight}) {
    EXPECT_TRUE(sees(row_of({{0, 0}, {0, 0}, {0, 0}}).finish(), 0, 2, heights));
    EXPECT_FALSE(sees(row_of({{0, 0}, {1, 1}}).finish(), 0, 1, heights));
  }
}

TEST(Tight, AShaftHidesItsCorridorsFarEnds) {
  const doom::Level level = row_of({{0, 72}, {0, 72}, {0, 584}, {512, 584}, {512, 584}}).finish();
  EXPECT_TRUE(sees(level, 0, 4));
  EXPECT_THAT(table_of(level, Heights::tight),
              ElementsAre("00011", "00001", "00000", "10000", "11000"));

  const std::array<std::array<std::uint32_t, 2>, 1> pair{{{0, 4}}};
  const reject::SightLine line = LevelSight(level).sight_lines(pair)[0].value();
  EXPECT_FALSE(LevelSight(level).obstacle_on(line));
  const LevelSight tight(level, {.heights = Heights::tight});
  EXPECT_FALSE(tight.sight_lines(pair)[0]);
  EXPECT_NE(tight.obstacle_on(line).value().kind, Obstacle::Kind::closed);
}

TEST(Tight, ALiftHidesNothingThatItCanUncover) {
  MapBuilder map = row_of({{0, 72}, {0, 72}, {200, 256}, {0, 256}, {0, 72}});
  EXPECT_FALSE(sees(map.finish(), 0, 4, Heights::tight));
  map.level().sectors[2].tag = 1;
  map.trigger(1, 2, 62, 1);
  EXPECT_TRUE(sees(map.finish(), 0, 4, Heights::tight));
}

TEST(Tight, AnEyeAboveTheCeilingSeesOverASill) {
  MapBuilder map = row_of({{0, 40}, {32, 40}, {-200, 40}, {-200, 40}, {-200, 40}, {-200, -70}});
  EXPECT_FALSE(sees(map.finish(), 0, 5, Heights::tight));
  constexpr int cyberdemon = 16;
  map.thing({150, 64}, cyberdemon);
  EXPECT_TRUE(sees(map.finish(), 0, 5, Heights::tight));
}

}  // namespace
}  // namespace sectorkit::test::level_sight_test
