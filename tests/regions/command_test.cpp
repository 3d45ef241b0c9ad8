#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/byte_reader.hpp"
#include "cli/run.hpp"
#include "io/file.hpp"
#include "project/regions_files.hpp"
#include "regions/file.hpp"
#include "regions/generate.hpp"
#include "regions/levels.hpp"
#include "support/files.hpp"

namespace sectorkit::test::command_test {
namespace {

using nlohmann::json;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class RegionsCommand : public testing::Test {
 protected:
  ScratchFolder folder;
  std::string wad = folder.write("cellars.wad", wad_of(two_cellars()));
  std::string out = folder.path("out.json");
  std::string sample = project_file("tests/regions/version1.json").string();

  [[nodiscard]] json sample_json() const { return json::parse(read_file(sample).text()); }
};

TEST_F(RegionsCommand, WritesAFileThatChecksAlike) {
  const Outcome made = run({"regions", wad, "-o", out, "--margin", "0", "--json"});
  ASSERT_EQ(made.status, 0) << made.err;
  const json file = json::parse(read_file(out).text());
  EXPECT_EQ(file["triangles"], json({{"total", 24}, {"mean", 12}, {"max", 12}}));
  EXPECT_EQ(run({"regions", wad, "--from", out, "--json"}).out, made.out);
}

TEST_F(RegionsCommand, KeepsAFileThatANewLayoutWouldDestroy) {
  folder.write("out.json", read_file(sample));
  for (int i = 0; i < 2; ++i)
    ASSERT_EQ(run({"regions", wad, "-o", out, "--layout", "single"}).status, 0);
  EXPECT_EQ(read_file(out + ".bak").text(), read_file(sample).text());
  EXPECT_FALSE(std::filesystem::exists(out + ".2.bak"));
}

TEST_F(RegionsCommand, EditsAFileInPlace) {
  folder.write("out.json", read_file(sample));
  ASSERT_EQ(
      run({"regions", wad, "--from", out, "-o", out, "--grow", "1,0,0,2", "--masks", "self-only"})
          .status,
      0);
  const regions::Regions edited = project::load_regions(out).regions;
  EXPECT_EQ(edited.grid, (regions::Grid{-256, -128, 128, 7, 5}));
  EXPECT_EQ(edited.drawn_from(world::Vec3{400, 64}), 4U);
}

TEST_F(RegionsCommand, ReportsFaultsAndAChangedLevel) {
  json file = sample_json();
  file["masks"][1] = 4;
  file["triangles"]["total"] = 20;
  const Outcome outcome = run({"regions", wad, "--from", folder.write("a.json", file.dump())});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("error start-not-drawn"));
  EXPECT_THAT(outcome.err, HasSubstr("was made for 20 triangles, and the level now has 24"));
}

TEST_F(RegionsCommand, CheckAndConvertReportTheSameFaults) {
  json file = sample_json();
  EXPECT_THAT(run({"check", wad, "--regions", sample}).out, Not(HasSubstr("region")));
  file["masks"] = std::vector(32, 4);
  file["triangles"]["total"] = 20;
  const std::string faulty = folder.write("a.json", file.dump());
  const Outcome checked = run({"check", wad, "--regions", faulty});
  const Outcome converted = run({"convert", wad, "-o", folder.path("a.glb"), "--regions", faulty});
  EXPECT_EQ(checked.status, 1);
  EXPECT_EQ(converted.status, 0);
  for (const char* const finding : {"error start-not-drawn: ", "warning region-never-drawn: "}) {
    EXPECT_THAT(checked.out, HasSubstr(finding));
    EXPECT_THAT(converted.err, HasSubstr(finding));
  }
  EXPECT_THAT(checked.out, HasSubstr("warning regions-stale: "));
  EXPECT_THAT(run({"check", wad, "--regions", faulty, "--ignore", "start-not-drawn"}).out,
              Not(HasSubstr("start-not-drawn")));
}

TEST(RegionsAdvice, ARegionThatIsHeavyByItselfNeedsNoSmallerDistance) {
  regions::Statistics statistics{.used = 1, .total = 40'000, .max = 40'000};
  statistics.regions[0].own_triangles = 40'000;
  EXPECT_THAT(describe_result(statistics, regions::Options{.layout = regions::Layout::areas}),
              EndsWith("heavy by itself; try the sight layout."));
  EXPECT_THAT(describe_result(statistics, regions::Options{regions::Layout::blocks, 1}),
              EndsWith("heavy by itself; try more regions."));
  statistics.regions[0].own_triangles = 10'000;
  EXPECT_THAT(describe_result(statistics, regions::Options{.layout = regions::Layout::areas}),
              EndsWith("try a smaller distance."));
}

TEST_F(RegionsCommand, RefusesWhatWouldMisleadOrDestroy) {
  json file = sample_json();
  file["level"] = "MAP02";
  const std::string other = folder.write("other.json", file.dump());
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"regions", wad, "--from", other}, "\"level\" is \"MAP02\""},
      {{"check", wad, "--regions", other}, "\"level\" is \"MAP02\""},
      {{"check", wad, "--regions", sample, "--batch"}, "cannot go with --batch"},
      {{"regions", wad, "-o", wad}, "is one of the inputs"},
      {{"regions", wad, "--distance", "3"}, "--distance: is for"},
      {{"regions", wad, "--from", sample, "--layout", "areas"}, "--from: keeps"},
      {{"convert", wad, "-o", folder.path("a.glb"), "--regions", other}, "\"level\" is"},
      {{"convert", wad, "-o", folder.path("a.map"), "--regions", sample}, "is for glTF"}};
  for (const auto& [words, message] : cases) {
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(RegionsCommand, GltfHasANodePerRegionAndThePlacedGrid) {
  json file = sample_json();
  file["origin"][0] = -256;
  file["width"] = 4;
  file["height"] = 2;
  file["cells"] = {0, 0, 0, 0, 0, 0, 1, 2};
  const std::string glb = folder.path("a.glb");
  ASSERT_EQ(run({"convert", wad, "-o", glb, "--regions", folder.write("a.json", file.dump()),
                 "--scale", "0.5", "--centre"})
                .status,
            0);
  ByteReader reader(read_file(glb), glb);
  reader.seek(12);
  const std::uint32_t size = reader.u32le();
  reader.skip(4);
  const json gltf = json::parse(reader.blob(size).text());

  std::map<std::string, int> triangles;
  for (const json& node : gltf["nodes"]) {
    if (!node.contains("mesh")) continue;
    for (const json& primitive : gltf["meshes"][node["mesh"].get<int>()]["primitives"]) {
      triangles[node["name"]] +=
          gltf["accessors"][primitive["indices"].get<int>()]["count"].get<int>() / 3;
    }
  }
  const json report =
      json::parse(run({"regions", wad, "--from", folder.path("a.json"), "--json"}).out);
  EXPECT_EQ(triangles["region_1"], report["regions"][1]["own_triangles"]);
  EXPECT_EQ(triangles["region_1"] + triangles["region_2"], 12);
  EXPECT_EQ(triangles["outside"], 12);

  const json extras = gltf["scenes"][0]["extras"]["regions"];
  EXPECT_EQ(extras["origin"], json({-256, -96}));
  EXPECT_EQ(extras["cell_size"], 64);
  EXPECT_EQ(extras["cells"], file["cells"]);
  EXPECT_EQ(extras["masks"], file["masks"]);
}

}  // namespace
}  // namespace sectorkit::test::command_test
