#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "base/parallel.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "io/file.hpp"
#include "sectorkit/progress.hpp"
#include "support/failure.hpp"
#include "support/files.hpp"

namespace sectorkit::test::plumbing_test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Blob text(const char* words) { return Blob::own(std::string(words)); }

TEST(File, ReplacingFollowsALinkAndKeepsPermissions) {
  const ScratchFolder folder;
  const std::string real = folder.write("real", "old");
  fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink(real, folder.path("link"));
  replace_file(folder.path("link"), std::vector{text("n"), Blob(), text("ew")},
               Durability::survives_power_loss);
  EXPECT_EQ(read_file(real).text(), "new");
  EXPECT_TRUE(fs::is_symlink(folder.path("link")));
  EXPECT_EQ(fs::status(real).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_TRUE(is_same_file(real, folder.path("link")));
  EXPECT_FALSE(is_same_file(real, folder.path("absent")));
}

/// Writes more than this process may, which fails as on a full disk, or kills it in mid-write.
void overfill(const std::string& path, void (*on_signal)(int)) {
  const rlimit size{4096, 4096};
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_FSIZE, &size);
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(SIGXFSZ, on_signal);
  const std::string failure =
      failure_of([&] { replace_file(path, Blob::own(std::string(100'000, 'x'))); });
  std::_Exit(failure.starts_with(path + ": cannot be written") ? 2 : 0);
}

TEST(FileDeathTest, AFullDiskOrAKillLeavesTheOldFileWhole) {
  const ScratchFolder folder;
  const std::string path = folder.write("map.wad", "old");
  EXPECT_EXIT(overfill(path, SIG_IGN), testing::ExitedWithCode(2), "");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
  EXPECT_EXIT(overfill(path, SIG_DFL), testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(read_file(path).text(), "old");
}

TEST(File, FailuresNameTheFile) {
  const ScratchFolder folder;
  EXPECT_THAT(failure_of([&] { return read_file(folder.path("gone")); }),
              HasSubstr("gone: cannot be read"));
  EXPECT_THAT(failure_of([&] { return read_file(folder.path()); }), HasSubstr("cannot be read"));
  EXPECT_THAT(failure_of([&] { replace_file(folder.path("no/such"), text("x")); }),
              HasSubstr("such: cannot be written"));
  fs::resize_file(folder.write("huge", ""), max_file_size + 1);
  EXPECT_THAT(failure_of([&] { return read_file(folder.path("huge")); }), HasSubstr("limit"));
}

TEST(Bytes, ComeBackAsWrittenAndStopAtTheEnd) {
  ByteReader reader(
      ByteWriter().u8(200).u16le(-2).u32le(70'000).name("LONGER", 4).name("A", 3).finish(), "here");
  EXPECT_EQ(reader.u8(), 200);
  EXPECT_EQ(reader.i16le(), -2);
  EXPECT_EQ(reader.u32le(), 70'000U);
  EXPECT_EQ(reader.name(4), "LONG");
  EXPECT_THAT(failure_of([&] { return reader.expect(std::uint64_t{1} << 62, 4); }),
              HasSubstr("here"));
  EXPECT_EQ(reader.name(3), "A");
  EXPECT_THAT(failure_of([&] { return reader.u8(); }), HasSubstr("here"));
}

TEST(Text, MasksMatchInAnyCase) {
  for (const char* mask : {"map01", "*", "MAP0?", "*1", "M*P*1*", "?????"}) {
    EXPECT_TRUE(matches_mask("MAP01", mask)) << mask;
  }
  for (const char* mask : {"", "MAP0", "MAP011", "*0", "??????"}) {
    EXPECT_FALSE(matches_mask("MAP01", mask)) << mask;
  }
}

TEST(Text, IsMadeFitForMessages) {
  EXPECT_EQ(printable("a\x1b[2J\n\xc3\xa9"), "a?[2J?\xc3\xa9");
  EXPECT_EQ(to_upper("az\xc3\xa9") + to_lower("AZ"),
            "AZ\xc3\xa9"
            "az");
  EXPECT_EQ(without_byte_order_mark("\xef\xbb\xbfx"), "x");
  EXPECT_EQ(counted(1, "pair") + ", " + counted(0, "pair"), "1 pair, 0 pairs");
}

TEST(Text, NearestWordAllowsForSwappedLetters) {
  const std::vector<std::string_view> words{"BAND", "LINE", "BLIND", "LENGTH"};
  EXPECT_EQ(nearest_word("blnid", words), "BLIND");
  EXPECT_EQ(nearest_word("lenght", words), "LENGTH");
  EXPECT_EQ(nearest_word("lines", words), "LINE");
}

TEST(Parallel, NestedWorkRunsEachIndexOnce) {
  for (const int threads : {1, 3, 0}) {
    set_thread_count(threads);
    std::vector<std::atomic<int>> runs(7 * 100);
    parallel_for(7, [&](std::size_t outer) {
      parallel_for_ranges(100, 9, [&](std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) ++runs[outer * 100 + i];
      });
    });
    EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), 700);
  }
}

TEST(Parallel, RethrowsTheFailureOfTheLowestIndex) {
  const auto fail_late = [](std::size_t i) {
    if (i >= 40) throw InputError("index", std::to_string(i));
  };
  for (int round = 0; round < 20; ++round) {
    EXPECT_EQ(failure_of([&] { parallel_for(100, fail_late); }), "index: 40");
  }
}

TEST(Progress, AddsUpItsPartsAndCancels) {
  double done = 0;
  const Progress progress([&](double fraction) { return (done += fraction) < 0.5; });
  progress.part(0.5).part(0.5).advance(0.5);
  EXPECT_EQ(done, 0.125);
  EXPECT_THROW(progress.advance(0.5), Cancelled);
}

}  // namespace
}  // namespace sectorkit::test::plumbing_test
