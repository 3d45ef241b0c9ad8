#pragma once

#include <cstdint>

#include "base/bit_matrix.hpp"
#include "reject/build/level_plan.hpp"
#include "support/random_level.hpp"
#include "support/seeds.hpp"

namespace sectorkit::test {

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
