#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>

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

}  // namespace sectorkit::test
