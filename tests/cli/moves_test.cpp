#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "io/file.hpp"
#include "run.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/map_builder.hpp"
#include "support/projects.hpp"

namespace sectorkit::test::moves_test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// A hall and two sectors with tag 1, of different heights. Linedef 0 has the special.
class Moves : public testing::Test {
 protected:
  std::string wad(int special, int tag = 1) {
    MapBuilder plan;
    plan.room({0, 0}, {64, 64}, 0, 128);
    plan.room({64, 0}, {128, 64}, 64, 128);
    plan.room({128, 0}, {192, 64}, 96, 128);
    doom::Level& level = plan.level();
    level.sectors[1].tag = level.sectors[2].tag = 1;
    level.linedefs[0].special = special;
    level.linedefs[0].tag = tag;
    const std::string path = folder.write("map.wad", wad_of(level));
    EXPECT_EQ(run({"reject", path, "-o", path}).status, 0);
    return folder.path("map.wad");
  }

  ScratchFolder folder;
};

TEST_F(Moves, ListsTriggersInAMappersWords) {
  const std::string text = run({"moves", wad(62)}).out;
  EXPECT_THAT(text, HasSubstr("linedef 0: SR lift: floor down to the lowest neighbouring floor"));
  EXPECT_THAT(text, HasSubstr("sector 1: floor 64 -> 0 -> 64, speed 4, 17 tics"));
  const json trigger =
      json::parse(run({"moves", wad(73), "--json"}).out)["levels"][0]["triggers"][0];
  EXPECT_EQ(trigger["moves"][0]["period"], 114);
  EXPECT_EQ(trigger["in_phase"], false);
}

TEST_F(Moves, NamesTheQuirkThatMissesAModel) {
  MapBuilder plan;
  const SectorId changer = plan.room({0, 0}, {64, 64}, 32);
  const SectorId low = plan.room({64, 0}, {128, 64}, 0);
  const SectorId triangle = plan.polygon({{0, 0}, {0, 64}, {-64, 32}}, 32);
  doom::Level& level = plan.level();
  // The changer's fourth linedef leads to its model, and its first to a sector that has three.
  std::swap(level.linedefs[plan.line_between(changer, triangle)], level.linedefs[0]);
  std::swap(level.linedefs[plan.line_between(changer, low)], level.linedefs.back());
  level.sectors[changer].tag = level.linedefs[0].tag = 1;
  level.linedefs[0].special = 37;
  const std::string path = folder.write("map.wad", wad_of(level));
  for (const char* command : {"moves", "check"}) {
    EXPECT_THAT(run({command, path}).out,
                HasSubstr("sector 0 takes no flat from sector 1, which is at that height"));
  }
  EXPECT_THAT(run({"moves", path, "--game", "boom"}).out, HasSubstr("from model sector 1"));
}

TEST_F(Moves, GivesStaticLinesNoTriggerAndScriptsNoTag) {
  for (const doom::Format format : {doom::Format::hexen, doom::Format::udmf}) {
    MapBuilder plan;
    plan.room({0, 0}, {64, 64});
    doom::Level& level = plan.level();
    level.format = format;
    level.udmf_namespace = "zdoom";
    level.linedefs[0].special = 181;
    level.linedefs[1].special = 80;
    level.linedefs[0].args[0] = 1;
    level.linedefs[1].args[0] = 7;
    const std::string path = folder.write("map.wad", wad_of(level));
    const std::string text = run({"moves", path}).out;
    EXPECT_THAT(text, HasSubstr("linedef 0: slope (special 181, first argument 1)"));
    // A UDMF line has only the ways of activation that it names.
    EXPECT_THAT(text, HasSubstr(format == doom::Format::udmf ? "1: script (special 80, script 7)"
                                                             : "W1 script (special 80, script 7)"));
    const json script = json::parse(run({"moves", path, "--json"}).out)["levels"][0]["triggers"][1];
    EXPECT_EQ(script["tag"], 0);
    EXPECT_EQ(script["argument"], 7);
  }
}

TEST_F(Moves, FiresLinesInOrderAndStopsInMidMove) {
  const auto floor = [&](int special, std::vector<std::string> words) {
    words.insert(words.begin(), {"moves", wad(special), "--json"});
    return json::parse(run(words).out)["sectors"][2]["floor"];
  };
  EXPECT_EQ(floor(60, {"--fire", "0"}), 64);
  EXPECT_EQ(floor(60, {"--fire", "0,0"}), 0);
  EXPECT_EQ(floor(60, {"--fire", "0,0", "--tics", "10"}), 54);
  EXPECT_EQ(floor(23, {"--fire", "0,0"}), 64) << "it works once";
  EXPECT_EQ(floor(58, {"--fire", "0", "--game", "strife"}), 160);
}

TEST_F(Moves, NamesWhatIsWrongWithALine) {
  for (const auto& [special, line, message] : {std::tuple(62, "1", "linedef 1 has no action"),
                                               {62, "99", "there is no linedef 99"},
                                               {30, "0", "the WAD that defines its textures"}}) {
    const Outcome outcome = run({"moves", wad(special), "--fire", line});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST_F(Moves, CheckReportsCodesAndPlaces) {
  const std::string path = wad(62, 9);
  const Outcome outcome = run({"check", path, "--json"});
  EXPECT_EQ(outcome.status, 1);
  const json findings = json::parse(outcome.out)["findings"];
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0]["code"], "tag-no-sector");
  EXPECT_EQ(findings[0]["level"], "MAP01");
  EXPECT_EQ(findings[0]["line"], 0);
  EXPECT_EQ(run({"check", path, "--ignore", "tag-no-sector"}).status, 0);
}

TEST(CheckCommand, FindsATableFromBeforeAWallWasOpenedButNotATightOne) {
  const ScratchFolder folder;
  MapBuilder plan;
  plan.room({0, 0}, {64, 64});
  plan.room({64, 0}, {128, 64}, 0, 0);
  plan.room({128, 0}, {192, 64});
  plan.level().sectors[1].tag = 1;
  const std::string path = folder.write("map.wad", wad_of(plan.level()));
  ASSERT_EQ(run({"reject", path, "-o", path, "--tight"}).status, 0);
  EXPECT_THAT(run({"check", path}).out, HasSubstr("no findings"));

  const Blob table = level_in(read_file(path)).source.data("REJECT");
  plan.level().sectors[1].ceiling = 128;
  const project::Project edited = test::project_of(wad_of(plan.level()), "edited");
  folder.write("map.wad", join(with_rejects(edited, {{0, table}})));
  EXPECT_THAT(run({"check", path}).out, HasSubstr("warning reject-stale"));
}

}  // namespace
}  // namespace sectorkit::test::moves_test
