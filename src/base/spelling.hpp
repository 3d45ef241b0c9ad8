#pragma once

#include <span>
#include <string_view>

namespace sectorkit {

/// The first of `choices` that takes the fewest slips of the finger to get from `word`, in any
/// letter case. `choices` is not empty.
[[nodiscard]] std::string_view nearest_word(std::string_view word,
                                            std::span<const std::string_view> choices);

}  // namespace sectorkit
