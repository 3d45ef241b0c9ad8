#include <gmock/gmock.h>

#include <set>

#include "nodes/build_blockmap.hpp"
#include "support/blockmap_lists.hpp"
#include "support/failure.hpp"
#include "support/map_builder.hpp"
#include "support/random_level.hpp"
#include "support/seeds.hpp"

namespace sectorkit::test::blockmap_test {
namespace {

using nodes::build_blockmap;

/// Whether a line has a point in the cell, which lacks its north and east edges. In these small
/// levels, no line comes nearer than a millionth to a corner that it misses.
bool touches(geometry::Segment line, double west, double south) {
  long double first = 0;
  long double last = 1;
  const auto clip = [&](std::int64_t from, std::int64_t to, long double low) {
    const long double start = geometry::to_units(from);
    const long double way = geometry::to_units(to - from);
    const long double high = low + 128 - 1e-7L;
    if (way == 0) return start >= low && start <= high;
    first = std::max(first, std::min((low - start) / way, (high - start) / way));
    last = std::min(last, std::max((low - start) / way, (high - start) / way));
    return true;
  };
  return clip(line.from.x, line.to.x, west) && clip(line.from.y, line.to.y, south) && first <= last;
}

void expect_exact(const doom::Level& level, const BlockmapLists& map) {
  std::vector<bool> is_listed(level.linedefs.size());
  for (int row = 0; row < map.rows; ++row) {
    for (int column = 0; column < map.columns; ++column) {
      std::vector<int> lines;
      for (std::size_t i = 0; i < level.linedefs.size(); ++i) {
        if (!touches(level.segment_of(level.linedefs[i]), map.x + 128 * column, map.y + 128 * row))
          continue;
        lines.push_back(static_cast<int>(i));
        is_listed[i] = true;
      }
      ASSERT_EQ(map.lists.at(row * map.columns + column), lines) << column << ", " << row;
    }
  }
  EXPECT_THAT(is_listed, testing::Each(true));
}

TEST(Blockmap, ListsEachLineInJustItsCells) {
  for_each_seed(100, [](std::uint32_t seed) {
    doom::Level level = random_level(seed, Oddity::crossings);
    for (doom::Vertex& vertex : level.vertices)
      vertex.at = {vertex.at.x * (1 + seed % 3) - 700 * geometry::unit,
                   vertex.at.y * (1 + seed % 4)};
    const Blob lump = build_blockmap(level, {}).lump;
    const BlockmapLists lists(lump);
    expect_exact(level, lists);
    const std::set<std::vector<int>> different(lists.lists.begin(), lists.lists.end());
    std::size_t words = 4 + lists.lists.size();
    for (const std::vector<int>& list : different) words += list.size() + 2;
    EXPECT_EQ(lump.size(), 2 * words);
    const Blob wide = build_blockmap(level, {}, {.blockmap = BlockmapFormat::xbm1}).lump;
    EXPECT_EQ(wide.size(), 8 + 4 * words);
    EXPECT_EQ(wide.text().substr(0, 24), lists.lump(true).text().substr(0, 24));
  });
}

/// A square room of so many cells a side.
MapBuilder hall(int cells) {
  MapBuilder map;
  map.room({-16384, -16384}, {-16384 + 128.0 * cells - 1, -16384 + 128.0 * cells - 1});
  return map;
}

TEST(Blockmap, NeverOverflows) {
  EXPECT_LE(build_blockmap(hall(180).finish(), {}).last_offset, nodes::max_signed_offset);
  const nodes::BuiltBlockmap for_ports = build_blockmap(hall(255).finish(), {});
  EXPECT_EQ(for_ports.format, BlockmapFormat::vanilla);
  EXPECT_GT(for_ports.last_offset, nodes::max_signed_offset);

  const doom::Level huge = hall(256).finish();
  EXPECT_TRUE(build_blockmap(huge, {}).lump.empty());
  EXPECT_EQ(build_blockmap(huge, {}, {.blockmap = BlockmapFormat::xbm1}).format,
            BlockmapFormat::xbm1);
  EXPECT_THAT(
      failure_of([&] { return build_blockmap(huge, {}, {.blockmap = BlockmapFormat::vanilla}); }),
      testing::HasSubstr("the vanilla format holds"));
}

TEST(Blockmap, NeverCutsALinedefsNumberShort) {
  doom::Level level = hall(2).finish();
  std::vector<doom::BuilderEffect> effects(65532);
  for (std::uint32_t i = 0; i < effects.size(); ++i)
    effects[i] = {.linedef = i, .leaves_blockmap = true};
  level.linedefs.insert(level.linedefs.begin(), effects.size(), level.linedefs.front());
  EXPECT_TRUE(build_blockmap(level, effects).lump.empty());
  EXPECT_THAT(failure_of([&] {
                return build_blockmap(level, effects, {.blockmap = BlockmapFormat::vanilla});
              }),
              testing::HasSubstr("65536 linedefs, too many"));
  level.linedefs.pop_back();
  EXPECT_EQ(build_blockmap(level, effects).format, BlockmapFormat::vanilla);
}

TEST(Blockmap, MovesItsOriginIfThatMakesItFit) {
  MapBuilder map;
  const SectorId room = map.room({0, 0}, {128.0 * 179 + 8, 128.0 * 179 + 8});
  // The first line of each pair straddles two cells until the origin moves.
  for (double at = 128; at <= 128 * 60; at += 128) {
    map.line({at - 8, at + 40}, {at + 8, at + 40}, room, room);
    map.line({at + 8, at + 40}, {at + 8, at + 50}, room, room);
  }
  const nodes::BuiltBlockmap built = build_blockmap(map.finish(), {});
  EXPECT_LE(built.last_offset, nodes::max_signed_offset);
  EXPECT_LT(BlockmapLists(built.lump).x, 0);
}

}  // namespace
}  // namespace sectorkit::test::blockmap_test
