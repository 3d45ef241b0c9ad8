#include "geometry/heading.hpp"

#include <numbers>

namespace sectorkit::geometry {

Vec3 heading(double degrees) {
  const double turn = std::fmod(degrees, 360);
  const double quarters = std::round(turn / 90);
  const double x = (turn - quarters * 90) * std::numbers::pi / 180;
  // Taylor's series. Within 45 degrees, later terms are below the last bit.
  double cos = 1;
  double sin = 1;
  for (int n = 16; n > 0; n -= 2) {
    cos = 1 - cos * x * x / (n * (n - 1));
    sin = 1 - sin * x * x / (n * (n + 1));
  }
  Vec3 direction{cos, sin * x};
  for (int i = 0; i < quarters + 4; ++i) direction = {-direction.y, direction.x};
  // Adding zero turns -0 into 0.
  return direction + Vec3{};
}

}  // namespace sectorkit::geometry
