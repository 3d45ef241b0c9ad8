// Kills and a full disk, for each command that writes.

#include <gmock/gmock.h>
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <map>
#include <random>
#include <thread>

#include "base/text.hpp"
#include "io/file.hpp"
#include "limits/process.hpp"
#include "support/files.hpp"
#include "support/level_writer.hpp"
#include "support/seeds.hpp"
#include "support/tables.hpp"
#include "support/zip_writer.hpp"

namespace sectorkit::test::interruption_test {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, std::string>;

struct Job {
  std::string name;
  std::vector<std::string> words;
};

/// Two levels whose tables hide too much, so that `reject` keeps a backup, and a lump that takes a
/// while to write.
Blob input_wad() {
  std::vector<archive::Lump> lumps;
  for (const char* name : {"MAP01", "MAP02"}) {
    doom::Level level = elbow().finish();
    level.source.name = name;
    for (const archive::Lump& lump : lumps_of(level)) lumps.push_back(lump);
    lumps.push_back({"REJECT", lump_of({"0111", "1011", "1101", "1110"})});
  }
  lumps.push_back({"FILLER", Blob::own(std::string(1 << 20, 'x'))});
  return archive::make_wad(lumps);
}

Files first_files() {
  const Blob wad = input_wad();
  return {{"in.wad", std::string(wad.text())},
          {"in.pk3", std::string(make_zip({{"a.wad", wad, false}}).text())},
          {"MAP01.map", "an old map"},
          {"out.json", R"({"old": "regions"})"},
          {"out.html", "<html>An old page"}};
}

Files files_in(const ScratchFolder& folder) {
  Files files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
    if (!entry.is_regular_file()) continue;
    files[entry.path().lexically_relative(folder.path()).string()] = read_file(entry.path()).text();
  }
  return files;
}

bool is_temporary(const Files::value_type& file) {
  return matches_mask(file.first, "*.sectorkit-*.tmp");
}

/// Kills the process once something in the folder has changed this many times.
void kill_at_change(const ScratchFolder& folder, const Job& job, unsigned changes, Ending& ending) {
  const int watch = inotify_init1(IN_CLOEXEC);
  ASSERT_GE(inotify_add_watch(watch, folder.path().c_str(), IN_CREATE | IN_MODIFY | IN_MOVE), 0);
  const Process process(folder.path(), job.words);
  std::array<pollfd, 2> sources{{{watch, POLLIN}, {process.output(), 0}}};
  std::array<char, 4096> events{};
  while (changes-- > 0 && poll(sources.data(), sources.size(), -1) > 0 && sources[1].revents == 0) {
    EXPECT_GT(read(watch, events.data(), events.size()), 0);
  }
  process.kill();
  ending = process.wait();
  close(watch);
}

class Interruption : public testing::TestWithParam<Job> {
 protected:
  void SetUp() override {
    restore();
    const auto start = std::chrono::steady_clock::now();
    const Ending ending = Process(folder.path(), GetParam().words).wait();
    duration = std::chrono::steady_clock::now() - start;
    ASSERT_EQ(ending.status, 0) << ending.output;
    after = files_in(folder);
    ASSERT_TRUE(after != before);
  }

  void restore() const {
    for (const auto& entry : fs::directory_iterator(folder.path())) fs::remove_all(entry.path());
    for (const auto& [name, contents] : before) folder.write(name, contents);
  }

  /// No file is lost, and each is wholly as it was before or as a whole run leaves it.
  void expect_whole(const Files& now) const {
    const auto is_in = [](const Files& files, const Files::value_type& file) {
      return files.contains(file.first) && files.at(file.first) == file.second;
    };
    for (const auto& file : before) EXPECT_TRUE(now.contains(file.first)) << file.first;
    for (const auto& file : now) {
      EXPECT_TRUE(is_in(before, file) || is_in(after, file)) << file.first;
      const std::string backup = file.first + ".bak";
      EXPECT_TRUE(is_in(before, file) || !after.contains(backup) || now.contains(backup)) << backup;
    }
  }

  ScratchFolder folder;
  Files before = first_files();
  Files after;
  std::chrono::steady_clock::duration duration{};
};

TEST_P(Interruption, AKillLeavesEachFileWhole) {
  int kills = 0;
  int littering_kills = 0;
  for_each_seed(24, [&](std::uint32_t seed) {
    std::mt19937 random(seed);
    restore();
    Ending ending;
    if (seed % 2 == 0) {
      const Process process(folder.path(), GetParam().words);
      std::this_thread::sleep_for(duration * (random() % 100) / 100);
      process.kill();
      ending = process.wait();
    } else {
      // Writing is a small part of a run, which chance alone would seldom hit.
      kill_at_change(folder, GetParam(), 1 + random() % 4, ending);
    }
    EXPECT_THAT(ending.status, testing::AnyOf(0, 128 + SIGKILL)) << ending.output;
    kills += ending.status == 0 ? 0 : 1;
    Files now = files_in(folder);
    littering_kills += std::erase_if(now, is_temporary) == 0 ? 0 : 1;
    expect_whole(now);
  });
  EXPECT_GT(kills, 0);
  RecordProperty("kills", kills);
  RecordProperty("kills_that_left_a_temporary_file", littering_kills);
}

TEST_P(Interruption, AFullDiskLeavesEachFileWholeAndNothingElse) {
  std::size_t largest = 0;
  for (const auto& [name, contents] : after) {
    if (!before.contains(name) || before.at(name) != contents) {
      largest = std::max(largest, contents.size());
    }
  }
  for_each_seed(6, [&](std::uint32_t seed) {
    restore();
    const std::size_t room = seed == 0 ? largest - 1 : std::mt19937(seed)() % largest;
    const Ending ending = Process(folder.path(), GetParam().words, {.file_size = room}).wait();
    EXPECT_EQ(ending.status, 2);
    EXPECT_THAT(ending.output, testing::HasSubstr("cannot be written"));
    expect_whole(files_in(folder));
  });
}

TEST(NodeBuilder, AnInterruptedRunLeavesNoCopyOfTheWad) {
  for (const auto& [name, number] :
       {std::pair("TERM", SIGTERM), std::pair("INT", SIGINT), std::pair("HUP", SIGHUP)}) {
    const ScratchFolder folder;
    folder.write("in.wad", input_wad());
    const std::string builder =
        folder.write("builder", std::string("#!/bin/sh\nprintf %s \"$1\" >copy\nkill -") + name +
                                    " $PPID\nexec sleep 60\n");
    fs::permissions(builder, fs::perms::owner_all);
    // A shell's background job starts with some of these ignored.
    const auto old_handler = std::signal(number, SIG_DFL);
    const Process process(folder.path(), {"reject", "in.wad", "-o", "out.wad", "--nodes", builder});
    std::signal(number, old_handler);
    EXPECT_EQ(process.wait().status, 128 + number);
    const fs::path copy(read_file(folder.path("copy")).text());
    EXPECT_EQ(copy.filename(), "in.wad");
    EXPECT_FALSE(fs::exists(copy.parent_path()) || fs::exists(folder.path("out.wad")));
  }
}

INSTANTIATE_TEST_SUITE_P(
    Commands, Interruption,
    testing::Values(Job{"RejectInPlace", {"reject", "in.wad", "-o", "in.wad"}},
                    Job{"RejectInAPk3", {"reject", "in.pk3", "-o", "in.pk3"}},
                    Job{"Effect", {"effect", "in.wad", "BLIND", "0", "1"}},
                    Job{"Convert",
                        {"convert", "in.wad", "-o", ".", "--textures", "tga", "--replace"}},
                    Job{"Regions", {"regions", "in.wad", "--level", "MAP01", "-o", "out.json"}},
                    Job{"Export", {"view", "in.wad", "--level", "MAP01", "--export", "out.html"}}),
    [](const testing::TestParamInfo<Job>& job) { return job.param.name; });

}  // namespace
}  // namespace sectorkit::test::interruption_test
