#include <gmock/gmock.h>

#include <random>

#include "convert/converted.hpp"
#include "doom/assets/sector_lights.hpp"
#include "support/map_builder.hpp"

namespace sectorkit::test::light_test {
namespace {

using convert::Format;
using doom::brightness;

/// The least light of what a ray meets, as a share of the texture's own brightness.
double light_seen(const BrushMap& map, Vec3 from, Vec3 way) {
  const BrushMap::Face* const face = map.first_hit(from, from + way * 400);
  for (const BrushMap::Brush& brush : map.entities()[0].brushes) {
    for (const BrushMap::Face& each : brush.faces) {
      if (&each == face) return brush.least_light / 248.0;
    }
  }
  return -1;
}

TEST(Brightness, IsThatOfTheEnginesColourMapAt192Units) {
  EXPECT_NEAR(brightness(128), 11 / 32.0, 0.02);
  EXPECT_NEAR(brightness(175), 19 / 32.0, 0.02);
  EXPECT_EQ(brightness(224), 1);
  EXPECT_GT(brightness(0), 0);
  for (int light = -10; light < 300; ++light) EXPECT_LE(brightness(light), brightness(light + 1));
}

TEST(LightGroups, FloorsAndWallsHaveTheirSectorsLight) {
  MapBuilder plan;
  plan.room({0, 0}, {128, 128});
  plan.room({128, 0}, {256, 128});
  plan.level().sectors[0].light = 112;
  plan.level().sectors[1].light = 192;
  const Converted result(plan.finish());
  for (const auto& [x, light] : {std::pair(120.0, 112), std::pair(136.0, 192)}) {
    EXPECT_NEAR(light_seen(result.map, {x, 64, 64}, {0, 0, -1}), brightness(light), 0.01);
    EXPECT_NEAR(light_seen(result.map, {x, 64, 64}, {0, 0, 1}), brightness(light), 0.01);
    EXPECT_NEAR(light_seen(result.map, {x, 64, 64}, {0, 1, 0}), brightness(light - 16), 0.01);
  }
  EXPECT_TRUE(result.map.of_class("light").empty());
  EXPECT_FALSE(result.map.leaks(32));
}

TEST(LightGroups, EachSideOfAWindowHasTheLightOfTheRoomThatSeesIt) {
  MapBuilder plan;
  plan.room({0, 0}, {128, 128}, 0, 192);
  plan.room({128, 0}, {160, 128}, 64, 128);
  plan.room({160, 0}, {288, 128}, 0, 192);
  plan.level().sectors[0].light = 96;
  plan.level().sectors[1].light = 160;
  plan.level().sectors[2].light = 255;
  const Converted result(plan.finish());
  for (const double z : {32, 160}) {
    EXPECT_NEAR(light_seen(result.map, {64, 40, z}, {1, 0, 0}), brightness(96 + 16), 0.01);
    EXPECT_NEAR(light_seen(result.map, {200, 40, z}, {-1, 0, 0}), 1, 0.01);
    EXPECT_NEAR(light_seen(result.map, {144, 40, 96}, {0, 0, z < 96 ? -1.0 : 1}), brightness(160),
                0.01);
  }
  EXPECT_EQ(result.map.first_fault(), "");
}

TEST(LightGroups, LeaveTheSolidAsItWas) {
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    std::mt19937 random(seed);
    MapBuilder plan;
    const auto height = [&] { return static_cast<int>(random() % 4) * 32; };
    for (double y = 0; y < 256; y += 64) {
      for (double x = 0; x < 256; x += 64) {
        plan.room({x, y}, {x + 64, y + 64}, height(), 160 + height());
        plan.level().sectors.back().light = 96 + height();
      }
    }
    const Converted lit(plan.finish());
    const Converted plain(plan.finish(), {.skip = {.lights = true}});
    ASSERT_GT(lit.report.brushes, plain.report.brushes);
    ASSERT_EQ(lit.map.first_fault(), "");
    ASSERT_FALSE(lit.map.leaks(32));
    const auto any = [&] { return static_cast<double>(random() % 2560) / 10 + 0.03; };
    for (int i = 0; i < 2000; ++i) {
      const Vec3 place{any(), any() + 0.04, any()};
      const doom::Sector& sector =
          plan.level().sectors[static_cast<int>(place.y / 64) * 4 + static_cast<int>(place.x / 64)];
      // Further in, nobody sees whether there is a brush.
      if (place.z < sector.floor - 4 || place.z > sector.ceiling + 4) continue;
      ASSERT_EQ(lit.map.is_solid(place), place.z < sector.floor || place.z > sector.ceiling)
          << "seed " << seed;
    }
  }
}

TEST(Flicker, GoesBetweenTheSectorsLightAndItsDarkestNeighbours) {
  MapBuilder plan;
  plan.room({0, 0}, {96, 96});
  plan.room({96, 0}, {256, 96});
  plan.level().sectors[0].light = 192;
  plan.level().sectors[0].special = 2;
  plan.level().sectors[1].light = 128;
  const Converted result(plan.finish());
  const double steady = light_seen(result.map, {48, 48, 64}, {0, 0, -1});
  EXPECT_NEAR(steady, brightness(128), 0.01);
  ASSERT_EQ(result.map.of_class("light").size(), 1);
  const BrushMap::Entity& lamp = *result.map.of_class("light")[0];
  EXPECT_EQ(lamp.keys.at("style"), "4");
  const double fading =
      length(lamp.origin() - Vec3{48, 48, 0}) / std::stod(lamp.keys.at("_falloff"));
  EXPECT_NEAR(steady + std::stod(lamp.keys.at("light")) / 248 * (1 - fading), brightness(192), 0.1);
}

TEST(Lamps, LightTheGamesWhoseCompilersHaveNoGroups) {
  MapBuilder plan;
  plan.room({0, 0}, {128, 128});
  plan.level().sectors[0].special = 3;
  for (const Format format : {Format::quake2, Format::quake3}) {
    const Converted result(plan.finish(), {.format = format});
    const auto lamps = result.map.of_class("light");
    ASSERT_EQ(lamps.size(), format == Format::quake2 ? 2 : 1);
    EXPECT_FALSE(lamps.front()->keys.contains("style"));
    EXPECT_EQ(lamps.back()->keys.contains("style"), format == Format::quake2);
    EXPECT_EQ(light_seen(result.map, {64, 64, 64}, {0, 0, -1}), 0);
  }
}

}  // namespace
}  // namespace sectorkit::test::light_test
