#include "jedi/loops.hpp"

#include <gmock/gmock.h>

#include "support/failure.hpp"

namespace sectorkit::jedi::loops_test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using testing::UnorderedElementsAreArray;

std::vector<Wall> hexagon() {
  const std::vector<Vertex> corners{{0, 0}, {-2, 4}, {0, 8}, {6, 8}, {8, 4}, {6, 0}};
  std::vector<Wall> walls;
  walls.reserve(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    walls.push_back({corners[i], corners[(i + 1) % corners.size()], {.texture = 3}});
  }
  return walls;
}

TEST(Loops, ReversedWallsAreTurned) {
  for (std::uint32_t first = 0; first < 6; ++first) {
    for (const std::uint32_t step : {1, 2, 3}) {
      const std::uint32_t second = (first + step) % 6;
      std::vector<Wall> walls = hexagon();
      for (const std::uint32_t w : {first, second}) std::swap(walls[w].left, walls[w].right);
      const LoopRepairs repairs = close_loops(walls, "");
      EXPECT_THAT(repairs.added, IsEmpty());
      EXPECT_EQ(walls, hexagon()) << first << " " << second;
      EXPECT_THAT(repairs.turned, UnorderedElementsAre(first, second));
    }
  }
}

TEST(Loops, GapsGetSolidWalls) {
  std::vector<Wall> walls = hexagon();
  walls.erase(walls.begin() + 4);
  walls.erase(walls.begin() + 1);
  const LoopRepairs repairs = close_loops(walls, "");
  EXPECT_THAT(repairs.turned, IsEmpty());
  EXPECT_THAT(repairs.added, ElementsAre(4, 5));
  EXPECT_THAT(walls, UnorderedElementsAreArray(hexagon()));
}

TEST(Loops, AHeapOfLooseWallsIsRefused) {
  std::vector<Wall> walls(257);
  for (std::size_t i = 0; i < walls.size(); ++i) walls[i].right = {static_cast<double>(i), 1};
  EXPECT_THAT(test::failure_of([&] { return close_loops(walls, "sector 3"); }),
              testing::StartsWith("sector 3: its walls have more than the limit"));
}

}  // namespace
}  // namespace sectorkit::jedi::loops_test
