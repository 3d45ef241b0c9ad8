#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "io/file.hpp"
#include "regions/cover.hpp"
#include "regions/edit.hpp"
#include "regions/file.hpp"
#include "regions/levels.hpp"
#include "support/failure.hpp"
#include "support/files.hpp"

namespace sectorkit::regions::model_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string sample_text() {
  return std::string(read_file(test::project_file("tests/regions/version1.json")).text());
}

Regions sample() { return parse_regions(sample_text(), "r.json").regions; }

std::string changed(const std::string& from, const std::string& to) {
  std::string text = sample_text();
  return text.replace(text.find(from), from.size(), to);
}

Regions blank(int side) {
  return {"MAP01", {0, 0, 10, side, side}, std::vector<std::uint8_t>(side * side)};
}

// Never change version1.json: files like it are in users' hands.
TEST(RegionsFile, Version1LoadsAndIsWrittenBackAlike) {
  const Regions regions = sample();
  EXPECT_EQ(regions.level, "MAP01");
  EXPECT_EQ(regions.grid, (Grid{-128, -128, 128, 6, 3}));
  EXPECT_THAT(regions.cells, ElementsAre(0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 0, 0, 0, 0, 0, 0, 31));
  EXPECT_EQ(regions.masks[2], 0x80000006);

  const world::World world = test::world_of(test::two_cellars());
  EXPECT_EQ(to_text(regions, statistics_of(regions, {MeshedLevel(world), regions.grid})),
            sample_text());
}

TEST(RegionsFile, TakesWhatEditorsAndScriptsWrite) {
  for (const std::string& text : {"\xef\xbb\xbf" + sample_text(), changed("\n", "\r\n// mine\r\n"),
                                  changed("\"width\": 6", "\"width\": 6.0, \"note\": [1]"),
                                  changed("\"triangles\"", "\"old\"")}) {
    EXPECT_EQ(parse_regions(text, "r.json").regions, sample()) << text;
  }
}

TEST(RegionsFile, DamageNamesTheField) {
  const std::vector<std::array<std::string, 3>> cases{
      {"\"version\": 1", "\"version\": 2", "\"version\" is 2"},
      {"\"version\"", "\"verison\"", "\"version\" is missing"},
      {"\"MAP01\"", "1", "\"level\" must be"},
      {"[-128, -128]", "[-128]", "\"origin\" must be [x, y], and is a list of 1"},
      {"-128]", "\"-128\"]", "\"origin[1]\" must be a number"},
      {"-128]", "1e9]", "origin"},
      {"-128]", "1e999]", "\"origin\""},
      {"\"cell_size\": 128", "\"cell_size\": 0", "\"cell_size\" must be"},
      {"\"width\": 6", "\"width\": 5.5", "\"width\" must be a whole number"},
      {"\"width\": 6", "\"width\": 7", "\"cells\" must be a list of 21"},
      {"\"width\": 6", "\"width\": 4000000", "width times its height"},
      {"\"width\": 6", "\"width\": 6, \"width\": 6", "\"width\" is there twice"},
      {"\"height\": 3", "\"height\": -3", "\"height\" must be"},
      {"\"total\": 24", "\"total\": null", "\"triangles.total\" must be"},
      {"4294967295", "4294967296", "\"masks[31]\" must be"},
      {",4294967295", "", "\"masks[31]\" is missing"},
      {"4294967295", "1,1", "\"masks\" must be a list of at most 32"},
      {",31", ",32", "\"cells[17]\" (row 2, column 5)"},
      {"1,1,2", "1,1 2", "in or after \"cells\": parse error at line 17"},
      {"1,1,2", std::string(100, '['), "\"cells\" is nested too deeply"}};
  for (const std::array<std::string, 3>& damage : cases) {
    EXPECT_THAT(
        test::failure_of([&] { return parse_regions(changed(damage[0], damage[1]), "r.json"); }),
        testing::AllOf(testing::StartsWith("r.json: "), HasSubstr(damage[2])));
  }
  const std::string text = sample_text();
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    EXPECT_NE(test::failure_of([&] { return parse_regions(text.substr(0, size), "r"); }), "");
  }
}

TEST(Regions, MaskOfZeroAndCameraOffTheGridDrawEverything) {
  const Regions regions = sample();
  EXPECT_EQ(regions.drawn_from(Vec3{0, 0}), 2U);
  EXPECT_EQ(regions.drawn_from(Vec3{-0.5, 0}), everything);
  EXPECT_EQ(regions.region_at({-128, -128}), 0);
  for (const Vec3 outside : {Vec3{-128.5, 0}, Vec3{640, 0}, Vec3{0, 256}, Vec3{NAN, 0}}) {
    EXPECT_EQ(regions.region_at(outside), std::nullopt);
    EXPECT_EQ(regions.drawn_from(outside), everything);
  }
}

TEST(Regions, MaskOperations) {
  Regions regions = sample();
  make_symmetric(regions);
  EXPECT_EQ(regions.masks[0], 0U);
  EXPECT_EQ(regions.masks[1], 0x80000007);
  EXPECT_EQ(regions.masks[2], 0x80000007);

  make_self_only(regions);
  set_visible(regions, 1, 2, true);
  set_visible(regions, 3, 4, true, true);
  EXPECT_THAT(std::vector(&regions.masks[0], &regions.masks[5]), ElementsAre(1, 6, 4, 24, 24));
  set_visible(regions, 4, 3, false, true);
  EXPECT_EQ(regions.masks[3], 8U);
  regions.masks[6] = 0;
  set_visible(regions, 5, 6, true, true);
  EXPECT_EQ(regions.masks[6], 0U);
  set_visible(regions, 5, 6, false, true);
  EXPECT_EQ(regions.masks[6], everything - bit_of(5));
  EXPECT_THROW(set_visible(regions, 0, 32, true), InputError);

  make_all_visible(regions);
  EXPECT_THAT(regions.masks, testing::Each(everything));
}

TEST(Regions, BrushesAreSquareAndStopAtTheEdge) {
  for (const int size : brush_sizes) {
    Regions regions = blank(40);
    paint(regions, {200, 209.9}, {200, 209.9}, 7, size);
    EXPECT_EQ(std::ranges::count(regions.cells, 7), size * size);
    EXPECT_EQ(regions.cells[regions.grid.index(20 - size / 2, 20 + size / 2)], 7);
  }
  Regions regions = blank(8);
  paint(regions, {-5, -5}, {-5, -5}, 1, 5);
  EXPECT_EQ(std::ranges::count(regions.cells, 1), 4);
  paint(regions, {5, 5}, {500, 500}, 2, 1);
  EXPECT_EQ(std::ranges::count(regions.cells, 2), 8);
  EXPECT_THROW(paint(regions, {}, {}, 1, 2), InputError);
  EXPECT_THROW(paint(regions, {}, {}, -1, 1), InputError);
}

TEST(Regions, CoverHasEveryPointOfATriangleAndNoCellApartFromIt) {
  const Grid grid{-20, -20, 10, 12, 12};
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::array<Vec3, 3> corners;
    const auto coordinate = [&] { return static_cast<double>(random() % 20) * 5 - 10; };
    for (Vec3& corner : corners) corner = {coordinate(), coordinate()};
    std::vector<Vec3> samples;
    for (int i = 0; i <= 40; ++i) {
      for (int j = 0; i + j <= 40; ++j) {
        samples.push_back((corners[0] * i + corners[1] * j + corners[2] * (40 - i - j)) * 0.025);
      }
    }
    std::vector<bool> is_covered(grid.size());
    for_each_cell(grid, corners, with_grazed, [&](std::uint32_t cell) {
      is_covered[cell] = true;
      const Vec3 centre = grid.corner(grid.column_of(cell), grid.row_of(cell)) + Vec3{5, 5};
      EXPECT_TRUE(std::ranges::any_of(samples, [&](Vec3 at) { return length(at - centre) < 10; }));
    });
    for (const Vec3 at : samples) ASSERT_TRUE(is_covered[grid.cell_at(at).value()]);
  }
}

TEST(Regions, GrowingKeepsCellsInPlaceAndAddsRegionZero) {
  Regions regions = blank(2);
  regions.cells = {1, 2, 3, 4};
  grow(regions, {.west = 1, .north = 1});
  EXPECT_EQ(regions.grid, (Grid{-10, 0, 10, 3, 3}));
  EXPECT_THAT(regions.cells, ElementsAre(0, 1, 2, 0, 3, 4, 0, 0, 0));
  EXPECT_THROW(grow(regions, {.east = -1}), InputError);
  EXPECT_THROW(grow(regions, {INT_MAX, INT_MAX, INT_MAX, INT_MAX}), InputError);
  EXPECT_EQ(regions.grid.width, 3);
}

TEST(Regions, HistoryUndoesRedoesAndKnowsWhatIsSaved) {
  History history(sample());
  history.commit(sample());
  EXPECT_FALSE(history.can_undo());
  history.commit(blank(2));
  EXPECT_FALSE(history.is_saved());
  history.undo();
  history.undo();
  EXPECT_TRUE(history.is_saved());
  history.redo();
  EXPECT_EQ(history.current(), blank(2));
  history.mark_saved();
  history.undo();
  history.commit(blank(3));
  EXPECT_FALSE(history.can_redo());
  EXPECT_FALSE(history.is_saved());
}

TEST(Regions, StatisticsAndTheThreeChecks) {
  const world::World world = test::world_of(test::two_cellars());
  Regions regions = sample();
  CellCounts cell_counts(MeshedLevel(world), regions.grid);
  const Statistics statistics = statistics_of(regions, cell_counts);
  EXPECT_EQ(statistics.used, 4);
  EXPECT_EQ(statistics.regions[1].floor_cells, 2U);
  EXPECT_EQ(statistics.regions[1].own_triangles, 12U);
  EXPECT_EQ(statistics.regions[1].drawn_triangles, 12U);
  EXPECT_EQ(statistics.regions[2].drawn_triangles, 24U);

  const auto problems = [&] {
    std::vector<std::string> list;
    for (const Problem& problem : find_problems(regions, cell_counts)) {
      list.push_back(std::string(name_of(problem.severity)) + std::to_string(problem.region));
    }
    return list;
  };
  EXPECT_THAT(problems(), ElementsAre());
  make_self_only(regions);
  cell_counts.triangles[9] += heavy_triangles - 12;
  EXPECT_THAT(problems(), ElementsAre());
  ++cell_counts.triangles[9];
  regions.masks[1] = 1;
  regions.masks[5] = everything;
  EXPECT_THAT(problems(), ElementsAre("error1", "warning1", "info2"));
}

}  // namespace
}  // namespace sectorkit::regions::model_test
