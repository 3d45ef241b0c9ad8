// What no command may replace.

#include <gmock/gmock.h>

#include <future>

#include "cli/run.hpp"
#include "io/file.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/tables.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test::output_test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using Words = std::vector<std::string>;

class Output : public testing::Test {
 protected:
  static void expect_refused(const Words& words, const std::string& path, const char* cause) {
    const Blob before = read_file(path);
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr(path), HasSubstr(cause)));
    EXPECT_EQ(read_file(path).text(), before.text());
  }
  static void make_read_only(const std::string& path) {
    fs::permissions(path, fs::perms::owner_read);
  }

  ScratchFolder folder;
  const Blob wad = wad_with_table(elbow().finish(), lump_of(elbow_rows));
  const Blob iwad = Blob::own("I" + std::string(wad.text().substr(1)));
  const std::string in = folder.write("in.wad", wad);
};

TEST_F(Output, EachCommandReplacesOnlyAnEmptyFileOrAWritableOneOfItsKind) {
  const std::string report = folder.write("report.txt", "REPORT 1");
  // OUT stands for the file.
  const std::pair<const char*, Words> commands[] = {
      {"a.wad", {"reject", in, "-o", "OUT"}},
      {"b.wad", {"rmb", in, "OUT"}},
      {"c.wad", {"effect", in, "blind", "0", "1", "-o", "OUT"}},
      {"in.rpt", {"reject", in, "-o", folder.path("d.wad"), "--options", report}},
      {"a.png", {"inspect", in, "0", "--picture", "OUT"}},
      {"a.svg", {"inspect", in, "0", "--picture", "OUT"}},
      {"a.json", {"regions", in, "-o", "OUT"}},
      {"a.html", {"view", in, "--export", "OUT"}},
      {"a.glb", {"convert", in, "-o", "OUT", "--replace"}},
      {"a.map", {"convert", in, "-o", "OUT", "--replace"}}};
  for (auto [name, words] : commands) {
    SCOPED_TRACE(name);
    const std::string out = folder.write(name, iwad);
    std::ranges::replace(words, std::string("OUT"), out);
    expect_refused(words, out, "is an IWAD");
    if (!out.ends_with(".map")) {
      folder.write(name, "# Notes\nMore ammo.\n");
      expect_refused(words, out, "is a text file");
    }
    folder.write(name, "");
    for (int turn = 0; turn < 2; ++turn) EXPECT_EQ(run(words).err.find("error"), std::string::npos);
    EXPECT_GT(fs::file_size(out), 0U);
    make_read_only(out);
    expect_refused(words, out, "read-only");
  }
}

TEST_F(Output, AFileThatIsOnlyReadIsNotReplaced) {
  const std::string other = folder.write("other.wad", wad);
  expect_refused({"reject", in, "--with", other, "-o", folder.path("./other.wad")},
                 folder.path("./other.wad"), "one of the inputs");
  const std::string options = folder.write("in.rej", "");
  expect_refused({"reject", in, "-o", options}, options, "one of the inputs");
  const std::string things = folder.write("things.map", run({"convert", "--print-things"}).out);
  expect_refused({"convert", in, "--things", things, "-o", things, "--replace"}, things,
                 "one of the inputs");
}

TEST_F(Output, NoprocessMayBuildOnTheLastOutput) {
  folder.write("in.rej", "NOPROCESS out.wad\nBLIND 0 1");
  ASSERT_EQ(run({"reject", in, "-o", folder.path("out.wad")}).status, 0);
  folder.write("in.rej", "NOPROCESS out.wad\nBLIND 0 2");
  ASSERT_EQ(run({"reject", in, "-o", folder.path("out.wad")}).status, 0);
  EXPECT_EQ(rows_in(read_file(folder.path("out.wad"))), Rows({"0001", "1111", "1111", "1000"}));
}

TEST_F(Output, AReadOnlyInputIsNotChangedInPlace) {
  folder.write("in.wad",
               wad_with_table(elbow().finish(), lump_of({"0111", "1011", "1101", "1110"})));
  make_read_only(in);
  expect_refused({"reject", in, "-o", in}, in, "read-only");
  expect_refused({"effect", in, "blind", "0", "1"}, in, "read-only");
  EXPECT_FALSE(fs::exists(in + ".bak"));
}

TEST_F(Output, TheExtensionMustNotBelieTheContents) {
  const std::string zip = folder.write("a.zip", make_zip({{"a.wad", wad}}));
  for (const auto& [from, to] : {std::pair(zip, "b.WAD"), std::pair(in, "b.pk3")}) {
    EXPECT_THAT(run({"reject", from, "-o", folder.path(to)}).err, HasSubstr("another extension"));
    EXPECT_FALSE(fs::exists(folder.path(to)));
  }
  EXPECT_EQ(run({"reject", zip, "-o", folder.path("b.pk3")}).status, 0);
}

TEST_F(Output, OfEffectsAtOnceEachIsKeptOrFails) {
  constexpr int sectors = 8;
  for (int round = 0; round < 5; ++round) {
    folder.write("in.wad", wad_of(corridor(sectors).finish()));
    std::vector<std::future<Outcome>> runs(sectors);
    for (int i = 0; i < sectors; ++i) {
      runs[i] = std::async(std::launch::async, [&, i] {
        return run({"effect", in, "blind", "0", std::to_string(i)});
      });
    }
    Rows expected;
    for (std::future<Outcome>& one : runs) {
      expected.emplace_back(sectors, one.get().status == 0 ? '1' : '0');
    }
    EXPECT_EQ(rows_in(read_file(in)), expected);
  }
}

}  // namespace
}  // namespace sectorkit::test::output_test
