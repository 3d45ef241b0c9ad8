#pragma once

#include <optional>
#include <string>
#include <vector>

#include "play/solve/route.hpp"

namespace sectorkit::solve {

/// From best to worst.
enum class Verdict : std::uint8_t {
  yes,      ///< Plain moves get there.
  unknown,  ///< Neither is shown.
  no,       ///< Not even generous moves do.
};

[[nodiscard]] constexpr std::string_view name_of(Verdict verdict) {
  constexpr std::string_view names[] = {"yes", "unknown", "no"};
  return names[static_cast<int>(verdict)];
}

struct Solution {
  Verdict verdict = Verdict::unknown;
  /// With "yes". With "unknown" too, if it rests on a doubt.
  std::optional<Route> route;
  /// With "unknown", what stands in the way of an answer. With "no", what is missing.
  std::vector<std::string> reasons;
};

/// Whether a player who starts with a pistol can reach a goal, given the health and the ammunition
/// to kill every monster. Always ends: a search that passes its limit gives "unknown". Throws
/// InputError if the goal names a sector or a thing that the level lacks.
[[nodiscard]] Solution solve(const Course& course, Goal goal = {});

}  // namespace sectorkit::solve
