#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "base/parallel.hpp"
#include "project/stack_files.hpp"
#include "regions/generate.hpp"
#include "regions/grouping.hpp"
#include "regions/levels.hpp"
#include "regions/patches.hpp"
#include "sectorkit/error.hpp"
#include "support/build_writer.hpp"
#include "support/cameras.hpp"
#include "support/files.hpp"
#include "support/jedi_writer.hpp"
#include "support/projects.hpp"
#include "support/random_level.hpp"

namespace sectorkit::regions::layout_test {
namespace {

bool draws(const Regions& regions, Vec3 camera, Vec3 place) {
  return has(regions.drawn_from(camera), regions.region_at(place).value());
}

/// How many of the triangles and spots that sampled players see are not drawn, for a camera at the
/// player or trailing in any of four directions.
int count_pops(const world::World& world, const Regions& regions, double trail, int eyes) {
  int pops = 0;
  std::size_t glimpses = 0;
  for (const test::View& view : test::sample_views(world, eyes, 48, 7)) {
    glimpses += view.glimpses.size();
    for (const test::Glimpse& glimpse : view.glimpses) {
      const Vec3 spot = glimpse.at + normalized(view.eye - glimpse.at) * 0.01;
      for (const Vec3 way : {Vec3{}, Vec3{1, 0}, Vec3{0, -1}, Vec3{-0.6, 0.8}, Vec3{-0.8, -0.6}}) {
        const Vec3 camera = view.eye + way * trail;
        pops +=
            !draws(regions, camera, anchor_of(glimpse.triangle)) || !draws(regions, camera, spot);
      }
    }
  }
  EXPECT_GT(glimpses, 0U);
  return pops;
}

/// Rooms of 256 units, joined end to end in a snake, so that sight is short.
doom::Level snake(int turns) {
  test::MapBuilder plan;
  for (int i = 0; i < turns; ++i) {
    plan.room({0, i * 256.0}, {1024, i * 256.0 + 128});
    const double x = i % 2 == 0 ? 896 : 0;
    plan.room({x, i * 256.0 + 128}, {x + 128, i * 256.0 + 256});
  }
  return plan.finish();
}

TEST(SightLayout, NothingPopsInOnRandomLevels) {
  for (std::uint32_t seed = 0; seed < 18; ++seed) {
    const world::World world =
        test::world_of(test::random_level(seed, static_cast<test::Oddity>(seed % 3)));
    const Options options{.cell_size = seed % 2 == 0 ? 64 : 50, .margin = seed % 4 * 15.0};
    EXPECT_EQ(count_pops(world, generate(MeshedLevel(world), options), options.margin, 40), 0)
        << seed;
  }
}

TEST(SightLayout, NothingPopsInOnFreedoomWhereBlocksDo) {
  archive::Stack stack;
  project::add_path(stack, test::freedoom(2));
  const world::World world = test::first_world(stack);
  const MeshedLevel meshed(world);
  const Regions regions = generate(meshed, {.cell_size = 64});
  EXPECT_EQ(count_pops(world, regions, Options().margin, 200), 0);
  const Statistics statistics = statistics_of(regions, {meshed, regions.grid});
  EXPECT_LT(statistics.mean, 0.7 * statistics.total);
  const Regions blocks = generate(meshed, {.layout = Layout::blocks, .distance = 2});
  EXPECT_GT(count_pops(world, blocks, 0, 200), 0);
}

TEST(SightLayout, AForestOfThinPillarsHidesNothingAndOtherWallsStillDo) {
  for (const int side : {40, 48}) {
    test::MapBuilder plan;
    const test::SectorId hall = plan.room({0, 0}, {side * 50.0, side * 50.0});
    plan.room({-300, 0}, {-280, 20});
    plan.pillar(hall, {4, 4}, {8, 800});
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const std::vector<test::Spot> corners =
            test::box({column * 50.0 + 20, row * 50.0 + 20}, {column * 50.0 + 40, row * 50.0 + 40});
        for (std::size_t i = 0; i < 4; ++i) plan.line(corners[(i + 1) % 4], corners[i], hall);
      }
    }
    const world::World world = test::world_of(plan.finish());
    const Grid grid{-512, -512, 512, 7, 7};
    const Patches patches(world, grid);
    const auto walls = std::ranges::count(patches.plan.lines, true, &sight::Line::is_wall);
    if (side == 40) {
      EXPECT_GT(walls, 4 * side * side);
      continue;
    }
    // The hall's walls in five cells each, the closet's four, and the long pillar's in two cells.
    EXPECT_EQ(walls, 4 * 5 + 4 + 6);
    EXPECT_EQ(count_pops(world, generate(MeshedLevel(world), {.grid = grid, .margin = 0}), 0, 4),
              0);
  }
}

TEST(SightLayout, WallsHideAndShutDoorsDoNot) {
  test::MapBuilder plan;
  plan.room({0, 0}, {256, 128});
  plan.room({256, 0}, {272, 128}, 0, 0);
  plan.room({272, 0}, {512, 128});
  plan.room({0, 192}, {512, 320});
  const world::World world = test::world_of(plan.finish());
  const Regions regions = generate(MeshedLevel(world), {.cell_size = 64, .margin = 0});
  EXPECT_TRUE(draws(regions, {32, 32}, {480, 32}));
  EXPECT_FALSE(draws(regions, {32, 100}, {32, 200}));

  const Regions trailing = generate(MeshedLevel(world), {.cell_size = 64, .margin = 80});
  EXPECT_TRUE(draws(trailing, {32, 127}, {480, 300}));
}

TEST(SightLayout, SeesPastTheWallsOfAnotherStorey) {
  buildengine::Map map;
  map.version = 7;
  test::add_build_room(map, {0, 0, 0}, {1024, 128, 128});
  test::add_build_room(map, {448, -256, 256}, {576, 384, 384});
  jedi::Level level;
  test::add_jedi_room(level, {0, 0, 0}, {1024, 128, 128});
  test::add_jedi_room(level, {448, -256, 256}, {576, 384, 384});
  for (const world::World& world : {test::world_in(test::write_build_map(map), "A.MAP"),
                                    test::world_in(Blob::own(test::write_lev(level)), "A.LEV")}) {
    const Regions regions = generate(MeshedLevel(world), {.cell_size = 64, .margin = 0});
    EXPECT_TRUE(draws(regions, {32, 32}, {1000, 32}));
    EXPECT_EQ(count_pops(world, regions, 0, 40), 0);
  }
}

TEST(SightLayout, MoreRegionsDrawLessOnAnyNumberOfThreads) {
  const world::World world = test::world_of(snake(12));
  const MeshedLevel meshed(world);
  double before = 1e9;
  Options options{.cell_size = 128, .margin = 0};
  Regions regions;
  for (const int count : {1, 6, 32}) {
    options.regions = count;
    regions = generate(meshed, options);
    const Statistics statistics = statistics_of(regions, {meshed, regions.grid});
    EXPECT_LE(statistics.used, count);
    EXPECT_LT(statistics.mean, before * 0.75);
    before = statistics.mean;
  }
  set_thread_count(1);
  EXPECT_EQ(generate(meshed, options), regions);
  set_thread_count(0);
}

TEST(SightLayout, KeepsAGivenGridAndGrowsItOverTheLevel) {
  const world::World world = test::world_of(test::two_cellars());
  const Regions regions =
      generate(MeshedLevel(world), {.grid = Grid{10.5, 10, 100, 2, 9}, .margin = 0});
  EXPECT_EQ(regions.grid, (Grid{-89.5, -90, 100, 7, 10}));
  EXPECT_EQ(count_pops(world, regions, 0, 20), 0);
}

TEST(Grouping, ComesCloseToTheBestOfAllGroupings) {
  constexpr std::uint32_t size = 9;
  std::mt19937 random(3);
  for (int round = 0; round < 6; ++round) {
    Clusters clusters{BitMatrix(size)};
    for (std::uint32_t i = 0; i < size; ++i) {
      clusters.cameras.push_back(static_cast<std::uint32_t>(1 + random() % 9));
      clusters.triangles.push_back(static_cast<std::uint32_t>(random() % 50));
      clusters.draws.set(i, i);
      clusters.draws.set(i, random() % size);
      if (i > 0) clusters.links.push_back({i - 1, i});
    }
    const auto cost = [&](const std::vector<std::uint8_t>& groups) {
      std::array<Mask, 2> masks{};
      std::uint32_t sum = 0;
      for (std::uint32_t i = 0; i < size * size; ++i) {
        if (clusters.draws.test(i / size, i % size))
          masks[groups[i / size]] |= bit_of(groups[i % size]);
      }
      for (std::uint32_t i = 0; i < size * size; ++i) {
        if (!has(masks[groups[i / size]], groups[i % size])) continue;
        sum += clusters.cameras[i / size] * clusters.triangles[i % size];
      }
      return sum;
    };
    std::uint32_t least = everything;
    for (std::uint32_t bits = 0; bits < 1U << size; ++bits) {
      std::vector<std::uint8_t> groups;
      for (std::uint32_t i = 0; i < size; ++i) groups.push_back(bits >> i & 1);
      least = std::min(least, cost(groups));
    }
    EXPECT_LE(cost(group_clusters(clusters, 2)), least * 1.1) << round;
  }
}

TEST(DistanceLayouts, BlocksDrawExactlyThoseWithinTheDistance) {
  const world::World world = test::world_of(snake(6));
  const MeshedLevel meshed(world);
  for (const double distance : {0.0, 1.0, 1.5, 4.0, 5.1}) {
    const Regions regions =
        generate(meshed, {.layout = Layout::blocks, .cell_size = 128, .distance = distance});
    const Grid& grid = regions.grid;
    std::array<Mask, max_regions> masks{};
    for (std::uint32_t a = 0; a < grid.size(); ++a) {
      for (std::uint32_t b = 0; b < grid.size(); ++b) {
        const double apart =
            std::hypot(grid.column_of(a) - grid.column_of(b), grid.row_of(a) - grid.row_of(b));
        if (a == b || apart < distance) masks[regions.cells[a]] |= bit_of(regions.cells[b]);
      }
    }
    EXPECT_EQ(regions.masks, masks) << distance;
    EXPECT_GE(std::popcount(regions.used()), 28);
  }
}

TEST(DistanceLayouts, AreasAreConnectedFloors) {
  test::MapBuilder plan;
  plan.room({0, 0}, {256, 128});
  plan.room({256, 0}, {512, 128}, 16);
  plan.room({512, 0}, {768, 128}, 64);
  plan.room({2048, 0}, {2176, 128});
  const world::World world = test::world_of(plan.finish());
  const MeshedLevel meshed(world);
  const Regions regions = generate(meshed, {.layout = Layout::areas, .cell_size = 64});
  EXPECT_EQ(regions.region_at({32, 32}), 0);
  EXPECT_EQ(regions.region_at({480, 32}), 0);
  EXPECT_EQ(regions.region_at({544, 32}), 1);
  EXPECT_THAT(std::vector(&regions.masks[0], &regions.masks[4]), testing::ElementsAre(3, 3, 4, 0));
  EXPECT_EQ(generate(meshed, {.layout = Layout::areas, .regions = 2}).used(), 3U);
}

TEST(Layouts, TakeAnEmptyLevelAndRefuseOptionsOutOfRange) {
  const world::World empty;
  const MeshedLevel meshed(empty);
  for (const std::string_view name : layout_names) {
    const Regions regions = generate(meshed, {layout_named(name)});
    EXPECT_EQ(regions.used(), 1U);
    EXPECT_TRUE(has(regions.drawn_from(0), 0));
  }
  for (const Options& options : {Options{.regions = 33}, Options{.cell_size = 0},
                                 Options{.distance = NAN}, Options{.margin = -1}}) {
    EXPECT_THROW(static_cast<void>(generate(meshed, options)), InputError);
  }
}

}  // namespace
}  // namespace sectorkit::regions::layout_test
