#pragma once

#include <vector>

#include "check/limits/standpoint.hpp"
#include "play/specials/machinery.hpp"

namespace sectorkit::check {

struct CheckContext;

/// From where, and after what, players can look at a level.
struct Viewpoints {
  std::vector<Standpoint> places;
  std::vector<bool> never_fires;  ///< Per trigger.
};

/// The play area, which takes every action for granted, less what the solver shows to be out of a
/// player's reach.
[[nodiscard]] Viewpoints find_viewpoints(const CheckContext& context);

}  // namespace sectorkit::check
