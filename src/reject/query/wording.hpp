#pragma once

#include <string>
#include <vector>

#include "reject/query/why.hpp"

// Sight in a mapper's words.
namespace sectorkit::reject {

[[nodiscard]] std::string_view name_of(Obstacle::Kind kind);

/// As in "(64, 32) to (300.5, 96)", with heights as third numbers if the line has them.
[[nodiscard]] std::string describe(const SightLine& line);

/// The verdict on a pair, and then its reasons.
[[nodiscard]] std::vector<std::string> describe(std::uint32_t looker, std::uint32_t target,
                                                const Explanation& why);

/// The same, without a word on the stored table.
[[nodiscard]] std::vector<std::string> describe_sight(std::uint32_t looker, std::uint32_t target,
                                                      const Explanation& why);

}  // namespace sectorkit::reject
