// Times the library's calls on the first level of each file, in memory, and prints a Markdown table
// of medians in milliseconds.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "check/doom/doom_check.hpp"
#include "convert/convert.hpp"
#include "regions/generate.hpp"
#include "reject/build/build.hpp"
#include "reject/inspect.hpp"
#include "reject/query/verify.hpp"
#include "reject/query/why.hpp"
#include "support/files.hpp"
#include "support/projects.hpp"

namespace sectorkit::test {
namespace {

constexpr int runs = 5;

/// A level with its own table, and each form of it that a call starts from.
struct Subject {
  explicit Subject(const std::string& path)
      : file(project_at(path)),
        level(with_own_table(file.levels()[file.select({})[0]].lumps)),
        world(project::OpenLevel(file, 0).make_world().world) {}

  static doom::Level with_own_table(doom::LevelLumps lumps) {
    const Blob table = reject::build_level(doom::read_level(lumps)).table.lump();
    std::erase_if(lumps.lumps, [](const archive::Lump& lump) { return lump.name == "REJECT"; });
    lumps.lumps.push_back({"REJECT", table});
    return doom::read_level(lumps);
  }

  project::Project file;
  doom::Level level;
  world::World world;
};

struct Call {
  std::string_view name;
  std::function<void(const Subject&)> make;
};

std::vector<Call> calls() {
  using S = const Subject&;
  return {
      {"read_level", [](S s) { (void)doom::read_level(s.level.source); }},
      {"build_level", [](S s) { (void)reject::build_level(s.level); }},
      {"build_level, tight",
       [](S s) { (void)reject::build_level(s.level, {}, {{.heights = reject::Heights::tight}}); }},
      {"verify_table", [](S s) { (void)reject::verify_table(s.level); }},
      {"explain_pair",
       [](S s) {
         const auto seen = visible_from(reject::RejectTable::stored_in(s.level), 0);
         (void)reject::explain_pair(s.level, 0, seen.back());
       }},
      {"Machinery", [](S s) { (void)play::Machinery(s.level); }},
      {"check_level", [](S s) { (void)check::check_level(play::Machinery(s.level)); }},
      {"make_world", [](S s) { (void)project::OpenLevel(s.file, 0).make_world(); }},
      {"convert_levels",
       [](S s) {
         const ScratchFolder folder;
         const convert::Job job = convert::job_for(s.file, 0, folder.path("level.map"));
         (void)convert::convert_levels(s.file.stack(), {&job, 1}, {});
       }},
      {"regions::generate",
       [](S s) { (void)regions::generate(regions::MeshedLevel(s.world), {}); }},
  };
}

double median_milliseconds(const Call& call, const Subject& subject) {
  std::array<double, runs> times{};
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    call.make(subject);
    time =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  return times[runs / 2];
}

void run(std::span<const std::string> paths) {
  std::string heading = "| Call |";
  std::string rule = "|---|";
  std::vector<std::string> rows;
  for (const Call& call : calls()) rows.push_back(fmt::format("| `{}` |", call.name));
  for (const std::string& path : paths) {
    heading += fmt::format(" {} |", std::filesystem::path(path).filename().string());
    rule += "--:|";
    const Subject subject(path);
    auto row = rows.begin();
    for (const Call& call : calls()) {
      *row++ += fmt::format(" {:.1f} |", median_milliseconds(call, subject));
    }
  }
  fmt::print("{}\n{}\n", heading, rule);
  for (const std::string& row : rows) fmt::print("{}\n", row);
}

}  // namespace
}  // namespace sectorkit::test

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: library WAD...");
  sectorkit::test::run(std::vector<std::string>(argv + 1, argv + argc));
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
