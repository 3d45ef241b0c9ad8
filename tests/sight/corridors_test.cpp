#include "sight/lines/corridors.hpp"

#include <gtest/gtest.h>

#include "base/parallel.hpp"
#include "sight/lines/sight_lines.hpp"
#include "sight/plan/visibility.hpp"
#include "sight/properties.hpp"
#include "support/random_level.hpp"

namespace sectorkit::test::corridors_test {
namespace {

using Pair = std::array<std::uint32_t, 2>;

TEST(Corridors, HoldWhatLiesBetweenTwoAreasAndLittleElse) {
  sight::Plan plan{.area_count = 2};
  for (const std::uint32_t area : {0, 1}) {
    const auto corner = [&](int i) {
      return geometry::from_units(1000 * area + 100 * (i / 2 % 2),
                                  1000 * area + 100 * ((i + 1) / 2 % 2));
    };
    for (int i = 0; i < 4; ++i) plan.lines.push_back({{corner(i), corner(i + 1)}, area});
  }
  const Pair pair{0, 1};
  const sight::Corridors corridors(sight::Layout(plan), {&pair, 1});
  for (int x = -200; x <= 1300; x += 50) {
    for (int y = -200; y <= 1300; y += 50) {
      const bool is_between =
          std::min(x, y) >= 0 && std::max(x, y) <= 1100 && std::abs(x - y) <= 100;
      ASSERT_EQ(corridors.may_hold(geometry::from_units(x, y)), is_between) << x << ", " << y;
    }
  }
}

TEST(Corridors, LoseNoSightLineOfAPairThatIsAskedForAlone) {
  for_each_seed(100, [](std::uint32_t seed) {
    const sight::Plan plan = random_plan(seed, seed % 2 == 0 ? Oddity::tricks : Oddity::none);
    const sight::Scene scene(plan);
    const BitMatrix visible = find_visible(scene);
    for (std::uint32_t a = 0; a < plan.area_count; ++a) {
      for (std::uint32_t b = 0; b < a; ++b) {
        const Pair pair{a, b};
        if (!visible.test(a, b)) continue;
        ASSERT_TRUE(find_sight_lines(scene, {&pair, 1})[0]) << a << ">" << b;
      }
    }
  });
}

TEST(SightLines, DoNotDependOnTheNumberOfThreads) {
  const sight::Plan plan = random_plan(3, Oddity::none);
  const sight::Scene scene(plan);
  std::vector<Pair> pairs;
  for (std::uint32_t i = 0; i < plan.area_count * plan.area_count; ++i) {
    pairs.push_back({i % plan.area_count, i / plan.area_count});
  }
  const auto ends_with = [&](int threads) {
    set_thread_count(threads);
    std::vector<geometry::Vec2> ends;
    for (const std::optional<sight::SightLine>& line : find_sight_lines(scene, pairs)) {
      if (line) ends.insert(ends.end(), {line->from, line->to});
    }
    set_thread_count(0);
    return ends;
  };
  EXPECT_GT(ends_with(1).size(), 2 * plan.area_count);
  EXPECT_EQ(ends_with(1), ends_with(3));
}

}  // namespace
}  // namespace sectorkit::test::corridors_test
