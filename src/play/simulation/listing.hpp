#pragma once

#include <span>
#include <string>
#include <vector>

#include "play/specials/machinery.hpp"

// A level's triggers as they are listed for a mapper.
namespace sectorkit::play {

/// `Machinery::distinct_triggers`, without mere effects and events that cannot happen.
[[nodiscard]] std::vector<std::vector<const Trigger*>> listed_triggers(const Machinery& machinery);

/// As in "4, 7 and 20 more".
[[nodiscard]] std::string listed(std::span<const std::uint32_t> numbers, std::size_t most = 12);

/// As in "sectors 4, 5, 6 and 20 more". There must be at least one.
[[nodiscard]] std::string numbered(std::string_view noun, std::span<const std::uint32_t> numbers);

/// As in "linedefs 12, 13", for triggers that do the same.
[[nodiscard]] std::string describe_sources(std::span<const Trigger* const> group);

/// As in "SR lift: floor down to the lowest neighbouring floor (special 62, tag 4)".
[[nodiscard]] std::string describe_special(const Trigger& trigger);

}  // namespace sectorkit::play
