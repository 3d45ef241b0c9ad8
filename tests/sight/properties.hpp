#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>

#include "base/bit_matrix.hpp"
#include "reject/level_plan.hpp"
#include "support/random_level.hpp"

namespace sectorkit::test {

/// Runs `check` on `count` seeds, up to the first that fails. SECTORKIT_EFFORT multiplies the
/// count.
template <class Check>
void for_each_seed(std::uint32_t count, Check check) {
  if (const char* const effort = std::getenv("SECTORKIT_EFFORT")) count *= std::atoi(effort);
  for (std::uint32_t seed = 0; seed < count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    check(seed);
  }
}

inline sight::Plan random_plan(std::uint32_t seed, Oddity oddity) {
  std::vector<std::string> notices;
  return reject::plan_of(random_level(seed, oddity), notices);
}

/// The pairs that are in `a` and not in `b`.
inline std::string surplus(BitMatrix a, const BitMatrix& b) {
  a -= b;
  std::string pairs;
  for (std::size_t row = 0; row < a.size(); ++row) {
    for_each_bit(a.row(row), [&](std::uint32_t column) {
      pairs += std::to_string(row) + ">" + std::to_string(column) + " ";
    });
  }
  return pairs;
}

}  // namespace sectorkit::test
