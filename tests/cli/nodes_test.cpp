#include <gmock/gmock.h>

#include "base/text.hpp"
#include "cli/run.hpp"
#include "cli/support/process.hpp"
#include "cli/support/terminal_text.hpp"
#include "io/file.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/tables.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test::nodes_test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

class Nodes : public testing::Test {
 protected:
  /// Runs `reject` in place.
  Outcome reject(const std::string& builder, Words more = {}) {
    more.insert(more.begin(), {"reject", wad, "-o", wad, "--nodes", builder});
    return run(more);
  }
  /// A node builder that runs these shell commands.
  std::string script(const std::string& commands) {
    std::string path = folder.write("my builder", "#!/bin/sh\n" + commands + "\n");
    fs::permissions(path, fs::perms::owner_all);
    return path;
  }
  void save(const Blob& bytes) {
    before = bytes;
    replace_file(wad, bytes);
  }
  [[nodiscard]] bool is_unchanged() const { return read_file(wad).text() == before.text(); }
  [[nodiscard]] bool has_nodes() const {
    const doom::LevelLumps level = level_in(read_file(wad)).source;
    return !level.data("NODES").empty() || !level.data("ZNODES").empty();
  }

  ScratchFolder folder;
  Blob before = wad_of(elbow().finish());
  const std::string wad = folder.write("my terror.wad", before);
};

/// The elbow, after a first sector that no line uses.
doom::Level with_unused_sector() {
  doom::Level level = elbow().finish();
  level.sectors.insert(level.sectors.begin(), level.sectors[0]);
  for (doom::Sidedef& side : level.sidedefs) ++side.sector;
  return level;
}

TEST_F(Nodes, GivesWhatTheTwoProgramsGiveInTurn) {
  for (const doom::Format format : {doom::Format::doom, doom::Format::hexen, doom::Format::udmf}) {
    doom::Level level = elbow().finish();
    level.format = format;
    save(wad_of(level));
    const std::string apart = folder.write("apart.wad", with_nodes(before, "-X"));
    ASSERT_EQ(run({"reject", apart, "-o", apart}).status, 0);

    const Outcome outcome = reject("zdbsp", {"--nodes-arg=-X"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(read_file(wad).text() == read_file(apart).text());
    EXPECT_THAT(to_lower(outcome.out + outcome.err), Not(HasSubstr("error")));
  }
}

TEST_F(Nodes, AnEditorsSaveDuringTheRunIsKept) {
  doom::Level edited = elbow().finish();
  edited.sectors[0].ceiling += 8;
  const std::string saved = folder.write("saved.wad", wad_of(edited));
  const Outcome outcome = reject(script("cp '" + saved + "' '" + wad + "'; zdbsp \"$@\""));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("was changed by another program"));
  EXPECT_EQ(read_file(wad).text(), read_file(saved).text());
}

TEST_F(Nodes, AreSavedWhenTheTableWasAlreadyRight) {
  save(wad_with_table(elbow().finish(), lump_of(elbow_rows)));
  ASSERT_EQ(reject("zdbsp").status, 0);
  EXPECT_TRUE(has_nodes());
}

TEST_F(Nodes, ABuilderThatClearsTheTableLosesNoEffect) {
  const Rows blind{"0001", "1111", "0000", "1000"};
  save(wad_with_table(elbow().finish(), lump_of(blind)));
  ASSERT_EQ(reject("zdbsp", {"--nodes-arg=--zero-reject"}).status, 0);
  EXPECT_EQ(rows_in(read_file(wad)), blind);
}

TEST_F(Nodes, TheBackupIsTheFileAsItWasGiven) {
  save(wad_with_table(elbow().finish(), lump_of({"0011", "0011", "1100", "1100"})));
  ASSERT_EQ(reject("zdbsp").status, 0);
  EXPECT_TRUE(read_file(wad + ".bak").text() == before.text());
}

TEST_F(Nodes, RenumberingIsRefusedOnlyWhereEffectsGoByNumbers) {
  save(wad_of(with_unused_sector()));
  const Words options{"--options", folder.write("effects.txt", "BLIND 0 2\n")};
  EXPECT_THAT(reject("zdbsp", options).err, HasSubstr("--no-prune"));
  EXPECT_TRUE(is_unchanged());
  ASSERT_EQ(reject("zdbsp", {options[0], options[1], "--nodes-arg=--no-prune"}).status, 0);
  EXPECT_EQ(rows_in(read_file(wad))[2], "11111");

  EXPECT_THAT(reject("zdbsp").err, HasSubstr("--no-prune"));
  ASSERT_EQ(reject("zdbsp", {"--discard-effects"}).status, 0);
  EXPECT_EQ(rows_in(read_file(wad)), elbow_rows);
}

TEST_F(Nodes, ArgumentsReachTheBuilderAsTheyAre) {
  const std::string words = "a b; $(touch x) 'c' *";
  const Outcome outcome =
      reject(script("echo \"$1\"; zdbsp \"$2\" -o \"$2.new\" && mv \"$2.new\" \"$2\""),
             {"--nodes-arg", words, "--nodes-arg", "{in}"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr(words + "\n"));
  EXPECT_TRUE(has_nodes());

  save(before);
  EXPECT_EQ(reject("zdbsp", {"--nodes-arg=--output={out}", "--nodes-arg={in}"}).status, 0);
  EXPECT_TRUE(has_nodes());
}

TEST_F(Nodes, AFailureIsNamedAndChangesNothing) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"(printf '10%%\r99%%\b\b\btoo many segs\n'; echo x > "$3"; exit 3)",
       "too many segs\nsectorkit: error"},
      {"kill -9 $$", "status 137"},
      {"true", "built no nodes"},
      {"echo x > \"$3\"", "is not a WAD"},
      {R"(printf 'PWAD\0\0\0\0\14\0\0\0' > "$3")", "did not keep all of its levels"}};
  for (const auto& [commands, message] : cases) {
    const Outcome outcome = reject(script(commands), {"--quiet"});
    EXPECT_EQ(outcome.status, 2) << commands;
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(message), Not(HasSubstr("%"))));
    EXPECT_TRUE(is_unchanged()) << commands;
  }
  EXPECT_THAT(reject("zdbsp -X").err, HasSubstr("zdbsp -X: cannot be started"));
  EXPECT_EQ(run({"reject", wad, "-o", wad, "--nodes-arg=-X"}).status, 2);
  save(make_zip({{"maps/map01.wad", before}}));
  EXPECT_THAT(reject("zdbsp").err, HasSubstr("only WADs"));
}

TEST(TerminalText, KeepsWhatWouldStayOnTheScreen) {
  EXPECT_THAT(cli::final_lines(
                  "10%\r99\b\bok\r\n\n\33[?25h\nMAP01: long wait\33[8Gdone\33[K\33[12G5 s\33["),
              testing::ElementsAre("ok%", "MAP01: done5 s"));
  EXPECT_THAT(cli::final_lines("a\33[4Gb\33[99999999999999999999Gc"), testing::ElementsAre("c  b"));
}

TEST(WindowsCommandLine, QuotesAsTheCRuntimeReads) {
  EXPECT_EQ(cli::windows_command_line({R"(C:\my tools\bsp)", "", R"(a\"b)", R"(folder\)"}),
            R"("C:\my tools\bsp" "" "a\\\"b" "folder\\")");
}

}  // namespace
}  // namespace sectorkit::test::nodes_test
