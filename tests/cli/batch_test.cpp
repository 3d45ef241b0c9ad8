#include <gmock/gmock.h>

#ifndef _WIN32
#include <unistd.h>
#endif

#include <nlohmann/json.hpp>

#include "cli/run.hpp"
#include "io/file.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/tables.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test::batch_test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class Batch : public testing::Test {
 protected:
  Batch() {
    folder.write("maps/a.wad", level_named("MAP01"));
    folder.write("maps/part 2/B.WAD", level_named("MAP02"));
    folder.write("maps/c.pk3", make_zip({{"maps/map03.wad", level_named("MAP01")}}));
    folder.write("maps/music.wad", archive::make_wad(std::vector<archive::Lump>{{"D_RUNNIN"}}));
    for (const char* const other : {"notes.txt", "._a.wad", ".git/d.wad", "a.wad.bak"}) {
      folder.write(std::string("maps/") + other, "not a WAD");
    }
  }

  static Blob level_named(const std::string& name) {
    doom::Level level = elbow().finish();
    level.source.name = name;
    return wad_of(level);
  }

  static std::vector<std::string> files_in(const std::string& root) {
    std::vector<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
      if (entry.is_regular_file()) names.push_back(entry.path().lexically_relative(root).string());
    }
    std::ranges::sort(names);
    return names;
  }

  ScratchFolder folder;
  const std::string maps = folder.path("maps");
  const std::string built = folder.path("built");
};

TEST_F(Batch, RejectGoesOnPastABadFile) {
  folder.write("maps/b.wad", "PWAD, cut");
  const Outcome outcome = run({"reject", maps, "-o", built, "--batch"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out,
              EndsWith("5 files: 3 done, 1 failed, 1 with no level to work on\n  failed: b.wad\n"));
  EXPECT_THAT(outcome.err, HasSubstr("b.wad: sectorkit: error: "));
  ASSERT_THAT(files_in(built), ElementsAre("a.wad", "c.pk3", "part 2/B.WAD"));
  for (const std::string& name : files_in(built)) {
    EXPECT_EQ(rows_in(read_file(fs::path(built) / name)), elbow_rows) << name;
  }
}

TEST_F(Batch, EachFileTakesItsOwnOptionsAlsoInPlaceAndWithNodes) {
  fs::remove(maps + "/c.pk3");
  folder.write("maps/A.REJ", "BLIND 0 1\n");
  const Outcome outcome = run({"reject", maps + "/", "-o", maps, "--batch", "--nodes", "zdbsp"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(rows_in(read_file(maps + "/a.wad"))[1], "1111");
  EXPECT_EQ(rows_in(read_file(maps + "/part 2/B.WAD")), elbow_rows);
  EXPECT_TRUE(level_in(read_file(maps + "/part 2/B.WAD")).source.has("NODES"));
}

TEST_F(Batch, TheOutputPassesVerifyAndCheckAsItsOptionsChange) {
  fs::remove_all(maps);
  folder.write("maps/sub/m.wad", wad_of(corridor().finish()));
  const auto expect_passes = [&](const char* first_row) {
    ASSERT_EQ(run({"reject", maps, "-o", built, "--batch"}).status, 0);
    EXPECT_EQ(rows_in(read_file(built + "/sub/m.wad"))[0], first_row);
    EXPECT_EQ(run({"verify", built, "--batch"}).status, 0);
    EXPECT_THAT(run({"check", built, "--batch"}).out, Not(HasSubstr("reject-")));
  };
  const std::string options = folder.write("maps/sub/M.rej.txt", "LENGTH 3");
  expect_passes("00001111");
  folder.write("maps/sub/M.rej.txt", "LENGTH 5");
  expect_passes("00000011");
  fs::remove(options);
  expect_passes("00000000");
  EXPECT_THAT(files_in(built), ElementsAre("sub/m.wad"));
}

TEST_F(Batch, AnEditedCopyOfTheOptionsIsLeftAlone) {
  folder.write("maps/a.rej", "LENGTH 1");
  run({"reject", maps, "-o", built, "--batch"});
  const std::string edited = "SAFE 0 1\n" + std::string(read_file(built + "/a.rej").text());
  folder.write("built/a.rej", edited);
  EXPECT_THAT(run({"reject", maps, "-o", built, "--batch"}).err, HasSubstr("is left as it is"));
  fs::remove(maps + "/a.rej");
  run({"reject", maps, "-o", built, "--batch"});
  EXPECT_EQ(read_file(built + "/a.rej").text(), edited);
}

TEST_F(Batch, ZipsAreTakenAndNoOutputReplacesAnotherInput) {
  folder.write("maps/d.ZIP", make_zip({{"d.wad", level_named("MAP01")}}));
  folder.write("maps/maps/a.wad", level_named("MAP09"));
  const Outcome outcome = run({"reject", maps, "-o", folder.path(), "--batch"});
  EXPECT_THAT(outcome.out, EndsWith("failed: maps/a.wad\n"));
  EXPECT_EQ(read_file(maps + "/a.wad").text(), level_named("MAP01").text());
  EXPECT_EQ(rows_in(read_file(folder.path("d.ZIP"))), elbow_rows);
}

TEST_F(Batch, EveryNameOfAZipIsTaken) {
  for (const char* const name : {"games/a.ipk3", "games/b.pke"})
    folder.write(name, make_zip({{"maps/map01.wad", level_named("MAP01")}}));
  const std::string games = folder.path("games");
  EXPECT_THAT(run({"reject", games, "-o", games}).out, EndsWith("2 files: 2 done\n"));
}

TEST_F(Batch, AnUnpackedPk3NamesItsLevelsAndGivesThemItsOptions) {
  folder.write("mod/maps/e2m3.wad", level_named("MAP01"));
  folder.write("mod/RMBOPTS.txt", "E2M3\nBLIND 0 1\n");
  const std::string out = folder.path("out");
  EXPECT_THAT(run({"reject", folder.path("mod"), "-o", out}).out, HasSubstr("\nE2M3 "));
  EXPECT_EQ(rows_in(read_file(out + "/maps/e2m3.wad"))[1], "1111");
  EXPECT_THAT(run({"verify", out}).err, HasSubstr("Using the options"));
}

TEST_F(Batch, AnUnpackedPk3sScriptsCountForItsLevels) {
  MapBuilder map = corridor(3);
  map.level().sectors[1].ceiling = map.level().sectors[1].floor;
  const std::string wad = folder.write("mod/maps/map01.wad", wad_of(map.finish()));
  const auto hides_far_end = [&] {
    std::ignore = run({"reject", folder.path("mod"), "-o", folder.path("mod")});
    return rows_in(read_file(wad))[0][2] == '1';
  };
  EXPECT_TRUE(hides_far_end());
  folder.write("mod/zscript.txt", "class Opener : Actor {}");
  EXPECT_FALSE(hides_far_end());
}

#ifndef _WIN32
TEST_F(Batch, AFolderThatCannotBeReadFails) {
  fs::permissions(folder.path(), fs::perms::all);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
    fs::permissions(entry.path(), fs::perms::all);
  }
  fs::permissions(maps + "/part 2", fs::perms::none);
  // No folder is closed to the superuser.
  constexpr uid_t nobody = 65534;
  const uid_t user = geteuid();
  ASSERT_EQ(seteuid(user == 0 ? nobody : user), 0);
  const Outcome outcome = run({"verify", maps, "--batch"});
  ASSERT_EQ(seteuid(user), 0);
  fs::permissions(maps + "/part 2", fs::perms::owner_all);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("part 2: cannot be read"));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("== a.wad"), HasSubstr("failed: part 2\n")));
}
#endif

TEST_F(Batch, AnOutputFolderWithinTheInputIsNotRead) {
  for (int turn = 0; turn < 2; ++turn) {
    ASSERT_EQ(run({"reject", maps, "-o", maps + "/out", "--batch"}).status, 0);
  }
  EXPECT_THAT(files_in(maps + "/out"), ElementsAre("a.wad", "c.pk3", "part 2/B.WAD"));
}

TEST_F(Batch, LevelMasksNeedMatchOnlySomeFile) {
  ASSERT_EQ(run({"reject", maps, "-o", built, "--batch", "--level=MAP01", "--level=map02"}).status,
            0);
  EXPECT_THAT(files_in(built), ElementsAre("a.wad", "part 2/B.WAD"));
  const Outcome none = run({"verify", maps, "--batch", "--level=E1M1"});
  EXPECT_EQ(none.status, 2);
  EXPECT_THAT(none.err, HasSubstr("no file with the levels"));
}

TEST_F(Batch, VerifyAndCheckReportEachFileAsAloneOnAnyNumberOfThreads) {
  ASSERT_EQ(run({"reject", maps, "-o", maps, "--batch"}).status, 0);
  const std::string stale = folder.write(
      "maps/b.wad", wad_with_table(elbow().finish(), lump_of({"0011", "0011", "1100", "1100"})));
  for (const std::string command : {"verify", "check"}) {
    const Outcome outcome = run({command, maps, "--batch", "--json", "--threads=4"});
    EXPECT_EQ(outcome.status, 1);
    const json report = json::parse(outcome.out);
    EXPECT_EQ(report["files"][1],
              json({{"file", "b.wad"},
                    {"outcome", "faults"},
                    {"result", json::parse(run({command, stale, "--json"}).out)}}));
    EXPECT_EQ(report["summary"]["skipped"], 1);
    EXPECT_EQ(outcome.out, run({command, maps, "--batch", "--json", "--threads=1"}).out);
  }
  EXPECT_THAT(run({"verify", maps, "--batch"}).out,
              AllOf(HasSubstr("== b.wad\n" + run({"verify", stale}).out + "== c.pk3\n"),
                    EndsWith("  faults: b.wad\n"), Not(HasSubstr("music"))));
}

TEST_F(Batch, MistakesInTheCommandAreNamedOnce) {
  EXPECT_THAT(run({"reject", maps, "-o", maps + "/out.wad"}).err, HasSubstr("is a folder"));
  EXPECT_THAT(run({"reject", maps, "-o", maps + "/a.wad", "--batch"}).err,
              HasSubstr("is not a folder"));
  const Outcome outcome = run({"check", maps, "--batch", "--with", folder.path("missing.deh")});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
}

}  // namespace
}  // namespace sectorkit::test::batch_test
