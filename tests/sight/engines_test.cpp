// From a WAD's bytes to its table, judged by the engines' own sight tests.

#include <gmock/gmock.h>

#include "io/file.hpp"
#include "reject/build/build.hpp"
#include "sight/properties.hpp"
#include "support/blockmap_lists.hpp"
#include "support/engine_level.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/map_builder.hpp"
#include "support/projects.hpp"

namespace sectorkit::test::engines_test {
namespace {

using reject::Heights;
using reject::LevelSight;
using Actor = EngineLevel::Actor;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Blob with_glbsp_nodes(const Blob& wad) {
  const ScratchFolder folder;
  const std::string command = "glbsp -normal '" + folder.write("in.wad", wad) + "' -o '" +
                              folder.path("out.wad") + "' >/dev/null 2>&1";
  if (std::system(command.c_str()) != 0)
    throw std::runtime_error("glbsp failed, or is not installed");
  return read_file(folder.path("out.wad"));
}

/// Runs `check` on a random level as each builder leaves it.
template <class Check>
void for_each_build(std::uint32_t seed, Check check) {
  const doom::Level level = random_level(seed, static_cast<Oddity>(seed % 3));
  const Blob wad = wad_of(level);
  for (const auto& [builder, built] :
       {std::pair("zdbsp", with_nodes(wad)), {"glbsp", with_glbsp_nodes(wad)}}) {
    SCOPED_TRACE(builder);
    check(built);
  }
}

/// The WAD with a new table for one level.
std::string with_table(const project::Project& file, std::size_t level, Heights heights) {
  const reject::BuiltLevel built =
      reject::build_level(read_level(file.levels()[level].lumps), {},
                          {.sight = {.heights = heights}, .discard_effects = true});
  std::string wad;
  for (const Blob& piece : with_rejects(file, {{level, built.table.lump()}})) wad += piece.text();
  return wad;
}

/// Whether an engine sees along this line, and along one to either side, so not by rounding.
bool sees_clearly(const EngineLevel& engine, bool by_nodes, Actor looker, Actor target) {
  const double dx = target.at.x - looker.at.x;
  const double dy = target.at.y - looker.at.y;
  for (const double step : {0, 1, -2}) {
    for (Actor* end : {&looker, &target}) {
      end->at.x += step * dy / std::hypot(dx, dy);
      end->at.y -= step * dx / std::hypot(dx, dy);
    }
    if (!(by_nodes ? engine.sees_by_nodes(looker, target)
                   : engine.sees_by_blockmap(looker, target)))
      return false;
  }
  return true;
}

/// Fails if a level's table hides two actors that see each other. Returns how many pairs it hides.
std::size_t judge(const EngineLevel& engine, std::size_t actor_count) {
  std::mt19937 random(1);
  const std::vector<Actor> actors = engine.scatter_actors(actor_count, random);
  std::size_t hidden = 0;
  for (const Actor& looker : actors) {
    for (const Actor& target : actors) {
      if (!engine.rejects(looker.sector, target.sector)) continue;
      ++hidden;
      for (const bool by_nodes : {true, false}) {
        if (!sees_clearly(engine, by_nodes, looker, target)) continue;
        ADD_FAILURE() << "sector " << looker.sector << " at " << looker.at.x << ", " << looker.at.y
                      << " sees sector " << target.sector << " at " << target.at.x << ", "
                      << target.at.y << (by_nodes ? " by the nodes" : " by the blockmap");
        return hidden;
      }
    }
  }
  return hidden;
}

std::size_t build_and_judge(const Blob& wad) {
  std::size_t hidden = 0;
  for (const Heights heights : {Heights::closed_lines, Heights::tight}) {
    SCOPED_TRACE(heights == Heights::tight ? "tight" : "default");
    const std::string built = with_table(test::project_of(wad, "test.wad"), 0, heights);
    hidden += judge(EngineLevel::load(built).value(), 100);
  }
  return hidden;
}

/// Leaves lines out as builders do on request, or as editing after a build does.
Blob thinned_blockmap(const doom::Level& level, std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  BlockmapLists map(level.source.data("BLOCKMAP"));
  const int victim = below(6);
  const int fault = below(6);
  for (std::vector<int>& list : map.lists) {
    if (fault == 0 || (fault == 1 && below(2) == 0))
      std::erase_if(list, [&](int line) { return line % 6 == victim; });
    if (fault == 2 && below(4) == 0) list.clear();
  }
  if (fault == 3) map.x += 16 * (victim - 3);
  if (fault == 4) map.rows = std::max(map.rows - 1, 1);
  map.has_leading_zeros = below(3) != 0;
  const Blob lump = map.lump(below(3) == 0);
  return fault == 5 ? lump.slice(0, lump.size() * 3 / 4) : lump;
}

TEST(Engines, SeeNothingThatATableHides) {
  std::size_t hidden = 0;
  for_each_seed(30, [&](std::uint32_t seed) {
    for_each_build(seed, [&](const Blob& wad) { hidden += build_and_judge(wad); });
  });
  EXPECT_GT(hidden, 100'000);
}

TEST(Engines, SeeNothingThatATableHidesWhenTheBlockmapLacksLines) {
  std::size_t hidden = 0;
  for_each_seed(30, [&](std::uint32_t seed) {
    for_each_build(seed, [&](const Blob& wad) {
      hidden += build_and_judge(with_lump(wad, "BLOCKMAP", thinned_blockmap(level_in(wad), seed)));
    });
  });
  EXPECT_GT(hidden, 50'000);
}

std::vector<std::array<std::uint32_t, 2>> all_pairs(const doom::Level& level) {
  std::vector<std::array<std::uint32_t, 2>> pairs;
  for (std::uint32_t a = 0; a < level.sectors.size(); ++a) {
    for (std::uint32_t b = 0; b < level.sectors.size(); ++b) pairs.push_back({a, b});
  }
  return pairs;
}

TEST(Engines, PutTheEndsOfEachSightLineInItsTwoSectors) {
  std::size_t line_count = 0;
  for_each_seed(18, [&](std::uint32_t seed) {
    for_each_build(seed, [&](const Blob& wad) {
      const EngineLevel engine = EngineLevel::load(wad.text()).value();
      const doom::Level level = level_in(wad);
      const auto pairs = all_pairs(level);
      const auto lines = LevelSight(level).sight_lines(pairs);
      for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (!lines[i]) continue;
        ++line_count;
        ASSERT_EQ(engine.sector_at({lines[i]->from.x, lines[i]->from.y}), pairs[i][0]);
        ASSERT_EQ(engine.sector_at({lines[i]->to.x, lines[i]->to.y}), pairs[i][1]);
      }
      // Nor may a line be missing for want of a good end.
      std::mt19937 random(seed);
      const std::vector<Actor> actors = engine.scatter_actors(40, random);
      for (const Actor& a : actors) {
        for (const Actor& b : actors) {
          if (a.sector == b.sector || !sees_clearly(engine, true, a, b)) continue;
          ASSERT_TRUE(lines[a.sector * level.sectors.size() + b.sector])
              << a.sector << ">" << b.sector;
        }
      }
    });
  });
  EXPECT_GT(line_count, 1000);
}

/// Freedoom's first levels, and all of the corpus if there is one.
template <class Check>
void for_each_real_level(Check check) {
  ASSERT_FALSE(freedoom(1).empty()) << "Freedoom is not installed";
  std::vector<std::filesystem::path> files = corpus_files("doom", ".wad");
  files.push_back(freedoom(1));
  for (const std::filesystem::path& path : files) {
    const project::Project file = test::project_at(path);
    for (std::size_t i = 0; i < (path == freedoom(1) ? 3 : file.levels().size()); ++i) {
      SCOPED_TRACE(file.levels()[i].where);
      check(file, i);
    }
  }
}

TEST(Corpus, EnginesSeeNothingThatATableHides) {
  std::size_t hidden = 0;
  for_each_real_level([&](const project::Project& file, std::size_t i) {
    const doom::Level level = read_level(file.levels()[i].lumps);
    const BitMatrix visible = LevelSight(level).visible();
    const std::string wad = with_table(file, i, Heights::tight);
    const reject::RejectTable table = reject::RejectTable::stored_in(
        read_level(test::project_of(Blob::own(wad), "test.wad").levels()[i].lumps));
    BitMatrix tight = BitMatrix::unpack(level.sectors.size(), table.lump().bytes());
    tight.invert();
    EXPECT_EQ(surplus(tight, visible), "");
    BitMatrix mirrored = tight;
    mirrored.transpose();
    EXPECT_TRUE(mirrored == tight);

    // This much can be judged in any format.
    for (const doom::Linedef& line : level.linedefs) {
      if (line.front == no_index || line.back == no_index ||
          level.vertices[line.from].at == level.vertices[line.to].at)
        continue;
      const doom::Sector& front = level.sectors[level.sector_of(line.front)];
      const doom::Sector& back = level.sectors[level.sector_of(line.back)];
      if (std::max(front.floor, back.floor) >= std::min(front.ceiling, back.ceiling)) continue;
      ASSERT_TRUE(tight.test(level.sector_of(line.front), level.sector_of(line.back)))
          << "through linedef " << &line - level.linedefs.data();
    }
    if (const auto engine = EngineLevel::load(wad, file.levels()[i].lumps.marker))
      hidden += judge(*engine, 400);
  });
  EXPECT_GT(hidden, 100'000);
}

/// Two rooms of 256 by 256, with the void between linedefs 0 and 1.
class TwoRooms : public testing::Test {
 protected:
  static Blob build() {
    MapBuilder map;
    const SectorId west = map.sector();
    const SectorId east = map.sector();
    map.line({256, 256}, {256, 0}, west);
    map.line({320, 0}, {320, 256}, east);
    const std::vector<Spot> corners{{256, 0}, {0, 0}, {0, 256}, {256, 256}};
    for (std::size_t i = 0; i < 3; ++i) {
      const Spot from = corners[i];
      const Spot to = corners[i + 1];
      map.line(from, to, west);
      map.line({576 - to.x, to.y}, {576 - from.x, from.y}, east);
    }
    return with_nodes(wad_of(map.finish()));
  }

  [[nodiscard]] doom::Level level_with(const Blob& blockmap) const {
    return level_in(with_lump(wad, "BLOCKMAP", blockmap));
  }
  [[nodiscard]] bool see_each_other(const Blob& blockmap) const {
    return LevelSight(level_with(blockmap)).visible().test(0, 1);
  }
  /// Takes both inner walls out of the cells from this one on.
  void unlist(std::size_t first_cell = 0) {
    for (std::vector<int>& list : std::span(map.lists).subspan(first_cell))
      std::erase_if(list, [](int line) { return line < 2; });
  }

  Blob wad = build();
  BlockmapLists map{level_in(wad).source.data("BLOCKMAP")};
};

TEST_F(TwoRooms, AWholeBlockmapKeepsTheWallsInEveryForm) {
  for (const bool has_zeros : {true, false}) {
    map.has_leading_zeros = has_zeros;
    EXPECT_FALSE(see_each_other(map.lump()));
    EXPECT_FALSE(see_each_other(map.lump(true)));
    EXPECT_THAT(LevelSight(level_with(map.lump())).notices(), IsEmpty());
  }
}

TEST_F(TwoRooms, WallsThatSomeCellsLackHideNothing) {
  unlist(static_cast<std::size_t>(map.columns));
  EXPECT_TRUE(see_each_other(map.lump()));
  EXPECT_TRUE(see_each_other(map.lump(true)));
  EXPECT_THAT(LevelSight(level_with(map.lump())).notices(),
              ElementsAre(HasSubstr("lacks 2 walls")));
}

TEST_F(TwoRooms, TheZeroThatStartsAllListsIsNotLinedefZero) {
  unlist();
  EXPECT_TRUE(see_each_other(map.lump()));
  for (std::vector<int>& list : map.lists) list.insert(list.begin(), 0);
  map.has_leading_zeros = false;
  map.lists.front().erase(map.lists.front().begin());
  EXPECT_FALSE(see_each_other(map.lump())) << "one list starts otherwise, so no engine skips a 0";
}

TEST_F(TwoRooms, ABlockmapThatEnginesReplaceDoesNotCount) {
  unlist();
  EXPECT_FALSE(see_each_other(Blob()));
  EXPECT_FALSE(see_each_other(map.lump().slice(0, 6)));
  std::string padded(map.lump().text());
  padded.resize(0x20000);
  EXPECT_TRUE(see_each_other(Blob::own(padded))) << "the original engines can still use it";
  map.lists.front().resize(0x9000, 2);
  EXPECT_TRUE(see_each_other(map.lump())) << "ports take its offsets as unsigned";
  map.lists.back().resize(0x9000, 2);
  EXPECT_FALSE(see_each_other(map.lump()));
  EXPECT_TRUE(see_each_other(map.lump(true)));
}

TEST_F(TwoRooms, WhatIsCutOffABlockmapListsNothing) {
  for (const std::size_t size : {8U, 12U, 8 + 2 * size32(map.lists) + 6})
    EXPECT_TRUE(see_each_other(map.lump().slice(0, size))) << size;
}

TEST_F(TwoRooms, ALookerOutsideTheGridSeesThroughListedWalls) {
  map.x = 128;
  map.lists.assign(map.lists.size(), {0, 1, 2, 3, 4, 5, 6, 7});
  EXPECT_TRUE(see_each_other(map.lump()));
}

TEST_F(TwoRooms, AWallOnTheBorderOfTwoCellsNeedsOnlyOne) {
  map.x = map.y = 0;
  map.columns = 5;
  map.rows = 2;
  for (const std::size_t column : {1U, 2U}) {
    map.lists.assign(10, {2, 3, 4, 5, 6, 7});
    map.lists[column].push_back(0);
    map.lists[5 + column].push_back(0);
    EXPECT_FALSE(see_each_other(map.lump()));
  }
}

}  // namespace
}  // namespace sectorkit::test::engines_test
