#include "timed_run.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "support/files.hpp"
#include "support/projects.hpp"

namespace sectorkit::test {
namespace {

std::optional<Run> time_once(Words words, double limit) {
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
  return Run{took.count(), static_cast<double>(used.ru_maxrss) / 1024};
}

}  // namespace

std::optional<Run> time_builder(const Words& command, const std::string& wad, int repeats,
                                double limit) {
  const ScratchFolder folder;
  const std::string out = folder.path("out.wad");
  Words words = command;
  words.insert(words.end(), {wad, "-o", out});
  std::vector<Run> runs;
  for (int i = 0; i < repeats; ++i) {
    std::filesystem::remove(out);
    const std::optional<Run> run = time_once(words, limit);
    if (!run) return std::nullopt;
    runs.push_back(*run);
  }
  std::ranges::sort(runs, {}, &Run::seconds);
  Run median = runs[runs.size() / 2];
  // ZenNode writes no file when nothing changes.
  const project::Project file = project_at(std::filesystem::exists(out) ? out : wad);
  for (const project::LevelEntry& entry : file.levels())
    median.levels.push_back(doom::read_level(entry.lumps));
  return median;
}

int run_contest(const Words& arguments, const std::map<std::string, Words>& peer_flags,
                const std::function<void(const Contest&)>& compare) try {
  Contest contest;
  for (std::size_t i = 2; i < arguments.size(); ++i) {
    if (!arguments[i].starts_with("--")) {
      contest.wads.push_back(arguments[i]);
      continue;
    }
    const std::string name = arguments[i].substr(2);
    Words command = peer_flags.at(name);
    command.insert(command.begin(), arguments.at(++i));
    contest.peers.emplace_back(name, command);
  }
  if (contest.wads.empty()) {
    fmt::print(stderr, "usage: {} SECTORKIT", arguments[0]);
    for (const auto& [name, flags] : peer_flags) fmt::print(stderr, " [--{} PATH]", name);
    fmt::print(stderr, " WAD...\n");
    return 2;
  }
  contest.sectorkit = arguments[1];
  compare(contest);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}

}  // namespace sectorkit::test
