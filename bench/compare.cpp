// Times whole runs of `sectorkit reject` beside other builders, and counts the visible pairs.

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>

#include "reject/table.hpp"
#include "support/files.hpp"
#include "support/projects.hpp"

namespace sectorkit::test {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view usage =
    "usage: compare SECTORKIT [--zennode PATH] [--zokumbsp PATH] [--vigilantbsp PATH] WAD...";

struct Run {
  double seconds = 0;
  double megabytes = 0;
  std::uint64_t visible = 0;
};

/// Visible pairs in all levels, or nothing if a level has no table.
std::optional<std::uint64_t> count_visible(const std::string& wad) {
  std::uint64_t visible = 0;
  const project::Project file = test::project_at(wad);
  for (const project::LevelEntry& entry : file.levels()) {
    const doom::Level level = doom::read_level(entry.lumps);
    const reject::RejectTable table = reject::RejectTable::stored_in(level);
    if (!table.has_right_size()) return std::nullopt;
    visible += table.sectors() * table.sectors() - table.count();
  }
  return visible;
}

/// Nothing if the builder failed, or was stopped after `limit` seconds.
std::optional<Run> time_run(Words words, const std::string& wad, double limit) {
  const ScratchFolder folder;
  words.insert(words.end(), {wad, "-o", folder.path("out.wad")});
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    const int nothing = open("/dev/null", O_RDWR);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
    alarm(static_cast<unsigned>(std::ceil(limit)));
    execv(arguments[0], arguments.data());
    _exit(127);
  }
  int status = 0;
  rusage used{};
  if (child < 0 || wait4(child, &status, 0, &used) != child || status != 0) return std::nullopt;
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  // ZenNode writes no file when no table changes.
  const std::string out = folder.path("out.wad");
  const std::optional<std::uint64_t> visible =
      count_visible(std::filesystem::exists(out) ? out : wad);
  if (!visible) return std::nullopt;
  return Run{took.count(), static_cast<double>(used.ru_maxrss) / 1024, *visible};
}

Run median_run(const Words& words, const std::string& wad, int repeats) {
  std::vector<Run> runs;
  for (int i = 0; i < repeats; ++i) {
    const std::optional<Run> run = time_run(words, wad, 600);
    if (!run) throw std::runtime_error("sectorkit failed on " + wad);
    runs.push_back(*run);
  }
  std::ranges::sort(runs, {}, &Run::seconds);
  return runs[runs.size() / 2];
}

void compare(const Words& words) {
  const std::map<std::string, Words> peer_flags{{"--zennode", {"-n-", "-b-", "-rf"}},
                                                {"--zokumbsp", {"-n-", "-b-", "-rf"}},
                                                {"--vigilantbsp", {"-n-", "-b-", "-r"}}};
  std::vector<std::pair<std::string, Words>> peers;
  Words wads;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (!peer_flags.contains(words[i])) {
      wads.push_back(words[i]);
      continue;
    }
    Words command = peer_flags.at(words[i]);
    command.insert(command.begin(), words.at(i + 1));
    peers.emplace_back(words[i++].substr(2), command);
  }
  if (wads.empty()) throw std::runtime_error(std::string(usage));

  std::array<double, 2> log_speedups{};
  int compared = 0;
  for (const std::string& wad : wads) {
    fmt::print("{}\n", std::filesystem::path(wad).filename().string());
    const auto print = [](std::string_view name, const Run& run) {
      fmt::print("  {:<18} {:8.3f} s {:6.0f} MB {:11} visible\n", name, run.seconds, run.megabytes,
                 run.visible);
    };
    const std::array ours{median_run({words[0], "reject"}, wad, 5),
                          median_run({words[0], "reject", "--tight"}, wad, 1)};
    print("sectorkit", ours[0]);
    print("sectorkit --tight", ours[1]);
    std::optional<double> fastest;
    for (const auto& [name, command] : peers) {
      const std::optional<Run> run = time_run(command, wad, fastest.value_or(600));
      if (!run) {
        fmt::print("  {:<18} failed, or was stopped when it could no longer be the fastest\n",
                   name);
        continue;
      }
      print(name, *run);
      fastest = std::min(run->seconds, fastest.value_or(run->seconds));
    }
    if (!fastest) continue;
    fmt::print("  {:.1f} times faster, {:.1f} with --tight\n", *fastest / ours[0].seconds,
               *fastest / ours[1].seconds);
    std::fflush(stdout);
    for (int i = 0; i < 2; ++i) log_speedups[i] += std::log(*fastest / ours[i].seconds);
    ++compared;
  }
  if (compared == 0) return;
  fmt::print("Geometric mean: {:.1f} times faster (target 50), {:.1f} with --tight (target 5)\n",
             std::exp(log_speedups[0] / compared), std::exp(log_speedups[1] / compared));
}

}  // namespace
}  // namespace sectorkit::test

int main(int argc, char** argv) try {
  sectorkit::test::compare({argv + 1, argv + argc});
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
