#pragma once

#include <string>
#include <vector>

#include "play/simulation/simulation.hpp"
#include "play/specials/teleports.hpp"
#include "risen3d/platforms.hpp"

namespace sectorkit::project {

/// All that a mapper is told below a trigger.
struct TriggerDetails {
  /// `of` must outlive this.
  explicit TriggerDetails(const play::Machinery& of)
      : machinery(of), teleports(of), platforms(of) {}

  /// A line for each thing that a firing did, or failed to do.
  [[nodiscard]] std::vector<std::string> describe(const play::Trigger& trigger,
                                                  const play::Firing& firing) const;

  const play::Machinery& machinery;
  play::Teleports teleports;
  risen3d::Platforms platforms;
};

}  // namespace sectorkit::project
