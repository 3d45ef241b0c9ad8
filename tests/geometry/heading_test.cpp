#include "geometry/heading.hpp"

#include <gtest/gtest.h>

#include <numbers>

namespace sectorkit::geometry::heading_test {
namespace {

TEST(Heading, IsExactAtRightAngles) {
  EXPECT_EQ(heading(0), (Vec3{1, 0}));
  EXPECT_EQ(heading(90), (Vec3{0, 1}));
  EXPECT_EQ(heading(-180), (Vec3{-1, 0}));
  EXPECT_EQ(heading(630), (Vec3{0, -1}));
  EXPECT_FALSE(std::signbit(heading(90).x));
}

TEST(Heading, AgreesWithTheCLibrary) {
  for (int step = -3000; step <= 3000; ++step) {
    const double degrees = step / 4.0;
    const long double radians = degrees * std::numbers::pi_v<long double> / 180;
    ASSERT_NEAR(heading(degrees).x, static_cast<double>(std::cos(radians)), 4e-15) << degrees;
    ASSERT_NEAR(heading(degrees).y, static_cast<double>(std::sin(radians)), 4e-15) << degrees;
  }
}

}  // namespace
}  // namespace sectorkit::geometry::heading_test
