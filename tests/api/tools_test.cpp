#include "sectorkit/tools.hpp"

#include <gmock/gmock.h>

#include "io/file.hpp"
#include "regions/file.hpp"
#include "support/failure.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/tables.hpp"

namespace sectorkit::test {
namespace {

class Tools : public testing::Test {
 protected:
  ScratchFolder folder;
  tools::Request request{.project = {.inputs = {folder.write("in.wad", wad_of(elbow().finish()))}}};
};

TEST_F(Tools, ListLevels) {
  const std::vector<tools::Level> levels = list_levels(request);
  ASSERT_EQ(levels.size(), 1);
  EXPECT_EQ(levels[0].name, "MAP01");
  request.levels = {"E1M*"};
  EXPECT_THAT(failure_of([&] { return list_levels(request); }),
              testing::HasSubstr("has no level E1M*"));
}

TEST_F(Tools, CheckLevelsUnderWaivers) {
  const std::vector<check::Finding> found = check_levels(request).levels.at(0).findings;
  ASSERT_FALSE(found.empty()) << "the level has no start";
  const check::Waiver waiver{.code = found[0].code};
  EXPECT_LT(check_levels(request, {&waiver, 1}).levels.at(0).findings.size(), found.size());
}

TEST_F(Tools, WriteTablesFromOneInput) {
  EXPECT_EQ(write_tables(request, folder.path("out.wad")).levels.at(0).failure, "");
  EXPECT_EQ(rows_in(read_file(folder.path("out.wad"))), elbow_rows);
  request.project.inputs.push_back(folder.path("out.wad"));
  EXPECT_THAT(failure_of([&] { return write_tables(request, folder.path("two.wad")); }),
              testing::HasSubstr("one input"));
}

TEST_F(Tools, WriteWholeLevels) {
  EXPECT_EQ(write_levels(request, folder.path("out.wad"), {NodeFormat::deep}).levels.at(0).failure,
            "");
  const Blob wad = read_file(folder.path("out.wad"));
  EXPECT_TRUE(level_in(wad).source.data("NODES").text().starts_with("xNd4"));
  EXPECT_EQ(rows_in(wad), elbow_rows);
}

TEST_F(Tools, WriteTablesTellsOfRevealedPairs) {
  const Blob stale = wad_with_table(elbow().finish(), lump_of({"0011", "0000", "1000", "1000"}));
  request.project.inputs = {folder.write("stale.wad", stale)};
  EXPECT_THAT(write_tables(request, folder.path("out.wad")).levels.at(0).notices,
              testing::ElementsAre("revealed 2 pairs in view that the stored table hid"));
}

TEST_F(Tools, ConvertLevels) {
  const tools::Conversion conversion =
      convert_levels(request, folder.path("maps"), {.format = convert::Format::gltf});
  EXPECT_TRUE(read_file(conversion.levels.at(0).output).text().starts_with("glTF"));
}

TEST_F(Tools, MakeRegions) {
  const std::string text = make_regions(request, {.layout = "single", .cell_size = 32});
  const regions::Regions made = regions::parse_regions(text, "text").regions;
  EXPECT_EQ(made.level, "MAP01");
  EXPECT_EQ(made.grid.cell_size, 32);
  EXPECT_EQ(made.used(), 1);
}

}  // namespace
}  // namespace sectorkit::test
