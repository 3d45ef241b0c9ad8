#pragma once

#include <array>
#include <optional>
#include <span>

namespace sectorkit::sight {

/// The heights between which a line must be at some distance.
struct Slot {
  double distance;
  double bottom;
  double top;
};

/// The heights at the first and last slot of a straight line through all, if there is one. The
/// slots are in order of distance, and there are at least two.
[[nodiscard]] std::optional<std::array<double, 2>> thread(std::span<const Slot> slots);

}  // namespace sectorkit::sight
