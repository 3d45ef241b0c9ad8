// For each level and layout of `sectorkit regions`: the share of triangles drawn, and the share of
// sampled cameras that see a triangle which their mask leaves out.

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "regions/generate.hpp"
#include "support/cameras.hpp"
#include "support/projects.hpp"

namespace sectorkit::test {
namespace {

using regions::Layout;

constexpr int eyes = 1000;
constexpr int rays = 512;
constexpr std::size_t many_sectors = 400;
constexpr std::array layouts{Layout::sight, Layout::blocks, Layout::areas};

/// Sums over some levels.
struct Score {
  int levels = 0;
  std::array<double, layouts.size()> drawn{};
  std::array<double, layouts.size()> popping{};

  void add(const Score& other) {
    levels += other.levels;
    for (std::size_t i = 0; i < layouts.size(); ++i) {
      drawn[i] += other.drawn[i];
      popping[i] += other.popping[i];
    }
  }

  void print(std::string_view name) const {
    if (levels == 0) return;
    fmt::print("{:32}", name);
    for (std::size_t i = 0; i < layouts.size(); ++i) {
      fmt::print("{:13.1f}%{:7.2f}%", 100 * drawn[i] / levels, 100 * popping[i] / levels);
    }
    fmt::print("\n");
  }
};

Score score_of(const world::World& world) {
  const regions::MeshedLevel meshed(world);
  const std::vector<View> views = sample_views(world, eyes, rays, 1);
  Score score{1};
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    const regions::Regions made = generate(meshed, {layouts[i]});
    const regions::Statistics statistics = statistics_of(made, {meshed, made.grid});
    score.drawn[i] = statistics.mean / std::max(statistics.total, 1U);
    for (const View& view : views) {
      const bool pops = std::ranges::any_of(view.glimpses, [&](const Glimpse& glimpse) {
        const int region = made.region_at(regions::anchor_of(glimpse.triangle)).value();
        return !regions::has(made.drawn_from(view.eye), region);
      });
      if (pops) score.popping[i] += 1.0 / eyes;
    }
  }
  return score;
}

void run(std::span<const std::string> paths) {
  fmt::print("{:32}", "level (sectors)");
  for (const Layout layout : layouts) {
    fmt::print("{:>8} drawn{:>8}", regions::layout_names[static_cast<std::size_t>(layout)], "pops");
  }
  fmt::print("\n");
  Score all;
  Score large;
  for (const std::string& path : paths) {
    const project::Project project({.inputs = {path}});
    for (const std::size_t level : project.list(project::Scope::played)) {
      const world::World world = project::OpenLevel(project, level).make_world().world;
      const Score score = score_of(world);
      score.print(fmt::format("{} ({})", world.name, world.sectors.size()));
      all.add(score);
      if (world.sectors.size() > many_sectors) large.add(score);
    }
  }
  all.print(fmt::format("mean of {} levels", all.levels));
  large.print(fmt::format("mean of {} over {} sectors", large.levels, many_sectors));
}

}  // namespace
}  // namespace sectorkit::test

int main(int count, char** words) {
  if (count < 2) {
    std::fputs("usage: region_layouts FILE...\n", stderr);
    return 2;
  }
  try {
    sectorkit::test::run(std::vector<std::string>(words + 1, words + count));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
