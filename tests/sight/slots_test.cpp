#include "sight/lines/slots.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace sectorkit::sight::slots_test {
namespace {

/// How much steeper than the least slope that all pairs of slots allow the greatest one is.
double leeway(std::span<const Slot> slots) {
  double least = -1e9;
  double most = 1e9;
  for (std::size_t b = 1; b < slots.size(); ++b) {
    for (const Slot& a : slots.first(b)) {
      least = std::max(least, (slots[b].bottom - a.top) / (slots[b].distance - a.distance));
      most = std::min(most, (slots[b].top - a.bottom) / (slots[b].distance - a.distance));
    }
  }
  return most - least;
}

TEST(Slots, AreThreadedExactlyIfAllPairsLeaveASlope) {
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  int threaded = 0;
  for (int round = 0; round < 2000; ++round) {
    std::vector<Slot> slots(2 + below(30));
    const double tilt = (below(9) - 4) / 4.0;
    double distance = 0;
    for (Slot& slot : slots) {
      distance += 1 + below(100);
      const double middle = tilt * distance + below(80);
      slot = {distance, below(4) == 0 ? -1e9 : middle - 32, below(4) == 0 ? 1e9 : middle + 32};
    }
    if (std::abs(leeway(slots)) < 1e-9) continue;
    const std::optional<std::array<double, 2>> heights = thread(slots);
    ASSERT_EQ(heights.has_value(), leeway(slots) > 0) << round;
    if (!heights) continue;
    ++threaded;
    for (const Slot& slot : slots) {
      const double part = (slot.distance - slots[0].distance) / (distance - slots[0].distance);
      const double height = (*heights)[0] + part * ((*heights)[1] - (*heights)[0]);
      ASSERT_TRUE(slot.bottom - 1e-6 <= height && height <= slot.top + 1e-6) << round;
    }
  }
  EXPECT_GT(threaded, 400);
  EXPECT_LT(threaded, 1900);
}

}  // namespace
}  // namespace sectorkit::sight::slots_test
