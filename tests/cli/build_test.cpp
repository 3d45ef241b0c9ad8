#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "base/text.hpp"
#include "cli/run.hpp"
#include "doom/bsp/nodes.hpp"
#include "io/file.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/projects.hpp"
#include "support/tables.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test::build_test {
namespace {

using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

class Build : public testing::Test {
 protected:
  Outcome build(Words more = {}) {
    more.insert(more.begin(), {"build", wad, "-o", wad});
    return run(more);
  }
  [[nodiscard]] std::string lump(std::string_view name) const {
    return std::string(level_in(read_file(wad)).source.data(name).text());
  }

  ScratchFolder folder;
  const std::string wad = folder.write("my terror.wad", wad_of(elbow().finish()));
};

TEST_F(Build, WritesTheFormatsThatAreAskedFor) {
  for (const auto& [format, name, start] : {std::array<std::string, 3>{"deep", "NODES", "xNd4"},
                                            {"XNOD", "NODES", "XNOD"},
                                            {"znod", "NODES", "ZNOD"},
                                            {"xgl3", "SSECTORS", "XGL3"},
                                            {"zgl3", "SSECTORS", "ZGL3"}}) {
    ASSERT_EQ(build({"--node-format", format, "--blockmap", "xbm1"}).status, 0);
    EXPECT_TRUE(lump(name).starts_with(start) && lump("BLOCKMAP").starts_with("XBM1")) << format;
    EXPECT_EQ(rows_in(read_file(wad)), elbow_rows);
  }
  EXPECT_EQ(build({"--node-format", "gl"}).status, 2);
}

TEST_F(Build, ReportsCountsLimitsAndEffects) {
  MapBuilder map = corridor(3);
  const std::uint32_t line = map.line_between(0, 1);
  map.level().linedefs[line].tag = 997;
  replace_file(wad, wad_of(map.finish()));
  const std::string effect = "linedef " + std::to_string(line) + ": not split, blocks sight";
  EXPECT_THAT(build().out, testing::AllOf(HasSubstr(effect), HasSubstr("Vanilla limits")));
  const nlohmann::json level = nlohmann::json::parse(build({"--json"}).out)["levels"][0];
  EXPECT_EQ(level["segs"], lump("SEGS").size() / 12);
  EXPECT_EQ(level["blockmap_bytes"], lump("BLOCKMAP").size());
  EXPECT_EQ(level["builder_effects"][0]["text"], effect);
  EXPECT_EQ(run({"verify", wad}).status, 0);
  EXPECT_THAT(run({"check", wad}).out, Not(HasSubstr("blind")));
  EXPECT_THAT(run({"why", wad, "0", "2"}).out, HasSubstr("Hidden by tag 997"));

  folder.write("my terror.rej", "BLIND 0 2");
  ASSERT_EQ(run({"reject", wad, "-o", wad}).status, 0);
  EXPECT_EQ(rows_in(read_file(wad))[0], "000");
  EXPECT_EQ(run({"verify", wad}).status, 0);
}

TEST_F(Build, KeepsStoredEffectsAndOtherLumps) {
  const Rows blind{"0001", "1111", "0000", "1000"};
  std::vector<archive::Lump> lumps =
      level_in(wad_with_table(elbow().finish(), lump_of(blind))).source.lumps;
  lumps.insert(lumps.end(), {{"GL_MAP01"},
                             {"GL_VERT", Blob::own(std::string("gNd2"))},
                             {"CREDITS", Blob::own(std::string("me"))}});
  replace_file(wad, archive::make_wad(lumps));
  ASSERT_EQ(build().status, 0);
  EXPECT_EQ(rows_in(read_file(wad)), blind);
  const project::Project built = project_at(wad);
  ASSERT_EQ(wad_lumps(built).size(), 12) << "the old GL nodes are gone";
  EXPECT_EQ(wad_lumps(built).back().data.text(), "me");
}

TEST_F(Build, TakesPk3sAndFolders) {
  const Blob drawn = read_file(wad);
  ASSERT_EQ(build().status, 0);
  folder.write("in/m.pk3", make_zip({{"maps/map01.wad", drawn}}));
  folder.write("in/sub/m.wad", drawn);
  ASSERT_EQ(run({"build", folder.path("in"), "-o", folder.path("out")}).status, 0);
  for (const char* name : {"out/m.pk3", "out/sub/m.wad"})
    EXPECT_EQ(project_at(folder.path(name)).levels().at(0).lumps.data("NODES").text(),
              lump("NODES"));
}

TEST_F(Build, ALevelThatCannotBeBuiltIsLeftAsItWas) {
  MapBuilder empty;
  empty.sector();
  empty.level().source.name = "MAP02";
  std::vector<archive::Lump> lumps = lumps_of(elbow().finish());
  std::ranges::copy(lumps_of(empty.finish()), std::back_inserter(lumps));
  replace_file(wad, archive::make_wad(lumps));
  const Outcome outcome = build();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("MAP02"));
  EXPECT_FALSE(lump("NODES").empty());
  EXPECT_FALSE(project_at(wad).levels().at(1).lumps.has("NODES"));
}

TEST_F(Build, ItsOutputPassesVerifyWhenOneLevelHasItsOwnOptions) {
  doom::Level level = corridor().finish();
  std::vector<archive::Lump> lumps = lumps_of(level);
  level.source.name = "MAP02";
  level.format = doom::Format::udmf;
  std::ranges::copy(lumps_of(level), std::back_inserter(lumps));
  lumps.insert(lumps.end() - 1, {"RMBOPTS", Blob::own(std::string("LENGTH 1"))});
  folder.write("project/all.rej", "LENGTH 4");
  folder.write("project/sectorkit.toml", "options = 'all.rej'");
  std::string input = folder.write("project/m.wad", archive::make_wad(lumps));
  for (const char* name : {"once.wad", "twice.wad"}) {
    ASSERT_EQ(
        run({"build", std::exchange(input, folder.path(name)), "-o", folder.path(name)}).status, 0);
    EXPECT_EQ(run({"verify", input}).status, 0);
    EXPECT_EQ(rows_in(read_file(input), 0)[0], "00000111");
    EXPECT_EQ(rows_in(read_file(input), 1)[0], "00111111");
  }
}

/// The first group of each match in a file of the project.
Words settings_in(const std::string& file, const std::string& pattern) {
  const std::string text(read_file(project_file(file)).text());
  const std::regex setting(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), setting, 1), {}};
}

/// Splits a command at spaces, as the editors' systems do, and fills in its marks.
Words filled(const std::string& command, const std::map<std::string, std::string>& marks) {
  Words words;
  std::istringstream stream(command);
  for (std::string word; stream >> word;) {
    words.push_back(marks.contains(word) ? marks.at(word) : word);
  }
  return words;
}

TEST_F(Build, TheEditorsCommandsBuildEveryFormatOfLevel) {
  std::vector<Words> commands;
  // Ultimate Doom Builder's files end in .tmp.
  const std::string temporary = folder.path("abcd1234.tmp");
  for (const std::string& command :
       settings_in("editors/sectorkit.cfg", R"re(parameters = "(.*)";)re")) {
    commands.push_back(filled(command, {{"%FI", temporary}, {"%FO", wad}}));
  }
  const Words slade = settings_in("editors/slade.txt", R"re(command = "(.*)";)re");
  for (const std::string& option : settings_in("editors/slade.txt", R"re(option "(.*)" =)re")) {
    commands.push_back(filled(slade.at(0), {{"$f", wad}, {"$o", option}}));
  }
  ASSERT_EQ(commands.size(), 6);
  for (const doom::Format format : {doom::Format::doom, doom::Format::hexen, doom::Format::udmf}) {
    doom::Level level = elbow().finish();
    level.format = format;
    for (const Words& command : commands) {
      for (const std::string& path : {temporary, wad}) replace_file(path, wad_of(level));
      const Outcome outcome = run(command);
      ASSERT_EQ(outcome.status, 0) << outcome.err;
      EXPECT_THAT(to_lower(outcome.out + outcome.err), Not(HasSubstr("error")));
      EXPECT_EQ(doom::read_nodes(level_in(read_file(wad))).trees.size(), 1) << command.back();
      EXPECT_EQ(rows_in(read_file(wad)), elbow_rows);
    }
  }
}

}  // namespace
}  // namespace sectorkit::test::build_test
