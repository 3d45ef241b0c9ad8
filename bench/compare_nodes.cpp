// Times whole runs of `sectorkit build` beside other node builders, and measures the trees.

#include <fmt/core.h>

#include <cmath>
#include <filesystem>

#include "doom/bsp/nodes.hpp"
#include "timed_run.hpp"

namespace sectorkit::test {
namespace {

/// Seconds; segs; segs beyond the first of each side; and the mean depth of a subsector.
using Figures = std::array<double, 4>;

double summed_depth(const doom::Nodes& tree) {
  std::vector<int> depths(tree.nodes.size());
  double sum = 0;
  for (std::size_t i = depths.size(); i-- > 0;) {
    for (const std::uint32_t child : tree.nodes[i].children) {
      if (child >= doom::Nodes::leaf) {
        sum += depths[i] + 1;
      } else {
        depths[child] = depths[i] + 1;
      }
    }
  }
  return sum;
}

std::optional<Figures> figures_of(const std::optional<Run>& run) {
  if (!run) return std::nullopt;
  double segs = 0;
  double splits = 0;
  double depths = 0;
  double subsectors = 0;
  for (const doom::Level& level : run->levels) {
    const doom::StoredNodes stored = doom::read_nodes(level);
    if (stored.trees.empty()) return std::nullopt;
    const doom::Nodes& tree = stored.trees[0];
    segs += size32(tree.subsectors.values());
    splits += static_cast<double>(count_splits(level, tree));
    depths += summed_depth(tree);
    subsectors += size32(tree.subsectors);
  }
  return Figures{run->seconds, segs, splits, depths / subsectors};
}

void compare(const Contest& contest) {
  std::vector<std::pair<std::string, Words>> builders{
      {"sectorkit", {contest.sectorkit, "build"}},
      {"sectorkit --best", {contest.sectorkit, "build", "--best"}}};
  builders.insert(builders.end(), contest.peers.begin(), contest.peers.end());
  std::vector<std::vector<std::optional<Figures>>> results(builders.size());
  for (const std::string& wad : contest.wads) {
    fmt::print("{}\n", std::filesystem::path(wad).filename().string());
    for (std::size_t i = 0; i < builders.size(); ++i) {
      const auto& [name, command] = builders[i];
      const std::optional<Figures> figures =
          figures_of(time_builder(command, wad, name == "sectorkit" || name == "zdbsp" ? 9 : 1));
      results[i].push_back(figures);
      if (!figures) {
        fmt::print("  {:<18} failed\n", name);
        continue;
      }
      const auto [seconds, segs, splits, depth] = *figures;
      fmt::print("  {:<18} {:8.3f} s {:8.0f} segs {:7.0f} splits {:5.1f} deep\n", name, seconds,
                 segs, splits, depth);
    }
    std::fflush(stdout);
  }
  fmt::print("Geometric means of ours over theirs:    time   segs splits  depth\n");
  for (std::size_t ours = 0; ours < 2; ++ours) {
    for (std::size_t theirs = 2; theirs < builders.size(); ++theirs) {
      Figures logs{};
      int count = 0;
      for (std::size_t wad = 0; wad < contest.wads.size(); ++wad) {
        const std::optional<Figures>& above = results[ours][wad];
        const std::optional<Figures>& below = results[theirs][wad];
        if (!above || !below) continue;
        for (std::size_t i = 0; i < logs.size(); ++i)
          logs[i] += std::log((*above)[i] / (*below)[i]);
        ++count;
      }
      fmt::print("  {:<18} {:<16}", builders[ours].first, builders[theirs].first);
      for (const double sum : logs) fmt::print(" {:6.3f}", std::exp(sum / count));
      fmt::print("\n");
    }
  }
  fmt::print(
      "Targets: against zdbsp, time 0.5, splits 0.55 and depth 1.25. With --best, segs under 1\n"
      "against each, and time 0.2 against zokumbsp.\n");
}

}  // namespace
}  // namespace sectorkit::test

int main(int argc, char** argv) {
  // None of the others is asked for a table that hides anything.
  return sectorkit::test::run_contest({argv, argv + argc},
                                      {{"zdbsp", {"--empty-reject"}},
                                       {"elfbsp", {}},
                                       {"zokumbsp", {"-rz"}},
                                       {"vigilantbsp", {"-rz"}}},
                                      sectorkit::test::compare);
}
