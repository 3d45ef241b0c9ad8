#include "reject/build/stored_effects.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace sectorkit::test::stored_effects_test {
namespace {

using reject::RejectTable;
using reject::StoredEffects;

constexpr int sectors = 130;
constexpr int blind = 100;

/// A winding passage, in which each sector sees so many to either side.
BitMatrix passage(int reach) {
  BitMatrix visible(sectors);
  for (int a = 0; a < sectors; ++a) {
    for (int b = 0; b < sectors; ++b) visible.set(a, b, std::abs(a - b) <= reach);
  }
  return visible;
}

std::vector<int> same_numbers() {
  std::vector<int> numbers(sectors);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// A table of that reach with one blind sector, judged against a passage of reach 6.
StoredEffects judged(int reach, const std::vector<int>& numbers = same_numbers()) {
  const BitMatrix sight = passage(reach);
  BitMatrix stored(sectors);
  for (int a = 0; a < sectors; ++a) {
    for (int b = 0; b < sectors; ++b) {
      stored.set(numbers[a], numbers[b], a != blind && sight.test(a, b));
    }
  }
  return {RejectTable::from_sight(std::move(stored)), passage(6)};
}

TEST(StoredEffects, SurviveATableThatIsTooTightOrTooLoose) {
  for (const int reach : {0, 2, 6, 20, sectors}) {
    const StoredEffects effects = judged(reach);
    EXPECT_FALSE(effects.is_renumbered()) << reach;
    EXPECT_TRUE(effects.is_deliberate(blind, blind + (reach == 0 ? 0 : 1))) << reach;
  }
  EXPECT_EQ(judged(6).deliberate(), 13U);
  EXPECT_EQ(judged(6).stale(), 0U);
}

TEST(StoredEffects, AreVoidOnceAllSectorsAreRenumbered) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::vector<int> numbers = same_numbers();
    std::ranges::shuffle(numbers, std::mt19937(seed));
    const StoredEffects effects = judged(6, numbers);
    EXPECT_TRUE(effects.is_renumbered()) << seed;
    EXPECT_EQ(effects.deliberate(), 0U) << seed;
  }
}

TEST(StoredEffects, AreVoidAfterASwapOnlyIfTheirSectorTookPart) {
  for (const int swapped : {blind, 60}) {
    std::vector<int> numbers = same_numbers();
    std::swap(numbers[swapped], numbers[20]);
    EXPECT_EQ(judged(6, numbers).is_renumbered(), swapped == blind);
  }
}

TEST(StoredEffects, AreVoidWhenABlindClosetsNumberPassesToAHall) {
  BitMatrix stored = passage(6);
  for (int other = 0; other < sectors; ++other) {
    stored.set(blind, other, false);
    stored.set(other, blind, other == 20 || other == 21);
  }
  EXPECT_TRUE(StoredEffects(RejectTable::from_sight(stored), passage(6)).is_renumbered());
}

}  // namespace
}  // namespace sectorkit::test::stored_effects_test
