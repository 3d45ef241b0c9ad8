// Levels with any shape and any specials have no known answer, but the two kinds of move must not
// contradict each other.

#include <gtest/gtest.h>

#include <random>

#include "play/solve/demo.hpp"
#include "play/solve/faults.hpp"
#include "play/solve/generous.hpp"
#include "play/solve/solve.hpp"
#include "support/random_level.hpp"
#include "support/seeds.hpp"

namespace sectorkit::test::odd_levels_test {
namespace {

doom::Level wired_level(std::uint32_t seed, Oddity oddity) {
  doom::Level level = random_level(seed, oddity);
  // So that a player has room.
  for (doom::Vertex& vertex : level.vertices) vertex.at = {vertex.at.x * 3, vertex.at.y * 3};
  for (doom::Sector& sector : level.sectors) sector.ceiling += 56;
  std::mt19937 random(seed);
  const auto below = [&](std::size_t count) { return static_cast<int>(random() % count); };
  for (doom::Sector& sector : level.sectors) sector.tag = below(4);
  for (int i = 0; i < 12; ++i) {
    doom::Linedef& line = level.linedefs[below(level.linedefs.size())];
    line.special = i == 0 ? 11 : 1 + below(seed % 2 == 0 ? 141 : 269);
    line.tag = 1 + below(3);
  }
  level.things.clear();
  for (const int type : {14, 14, 5, 2028, 2035, 1}) {
    const auto vertex = [&] { return in_units(level.vertices[below(level.vertices.size())].at); };
    const geometry::Vec2 first = vertex();
    const geometry::Vec2 at = (first + vertex()) * 0.5;
    level.things.push_back(
        {.at = geometry::from_units(at.x + 3, at.y + 5), .type = type, .flags = 7});
  }
  return level;
}

TEST(OddLevels, GenerousMovesReachAllThatPlainOnesDo) {
  int routes = 0;
  for_each_seed(30, [&](std::uint32_t seed) {
    const auto oddity = static_cast<Oddity>(seed % 3);
    const doom::Level level = wired_level(seed, oddity);
    const play::Machinery machinery(level);
    const solve::Course course(machinery, 3);
    std::ignore = find_softlocks(course);
    std::ignore = find_unreachable(course);
    const solve::Terrain terrain(course);
    solve::Budget budget(solve::Budget::of_a_search);
    solve::GenerousReach reach(terrain, solve::LevelState(course), course.actors[course.start].at,
                               budget);
    reach.spread(solve::Help::none);
    for (std::uint32_t sector = seed % 4; sector < level.sectors.size(); sector += 4) {
      const solve::Solution solution = solve::solve(course, {solve::Goal::Kind::sector, sector});
      if (!solution.route) continue;
      ++routes;
      // Where sectors overlap, only nodes could say which one a place is in.
      EXPECT_TRUE(reach.stands_in(sector) || oddity != Oddity::none) << "sector " << sector;
      std::ignore = record_demo(course, *solution.route);
    }
  });
  EXPECT_GT(routes, 3);
}

}  // namespace
}  // namespace sectorkit::test::odd_levels_test
