#pragma once

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace sectorkit {

/// Whether a number is in one of the ranges, each given by its first and its last.
[[nodiscard]] constexpr bool is_among(int number,
                                      std::initializer_list<std::pair<int, int>> ranges) {
  return std::ranges::any_of(
      ranges, [&](const auto& range) { return number >= range.first && number <= range.second; });
}

}  // namespace sectorkit
