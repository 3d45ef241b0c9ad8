#pragma once

#include <string>
#include <vector>

#include "play/simulation/simulation.hpp"
#include "play/specials/teleports.hpp"

// Actions and their outcomes in a mapper's words.
namespace sectorkit::play {

[[nodiscard]] std::string_view name_of(Kind kind);
[[nodiscard]] constexpr std::string_view name_of(Plane plane) {
  return plane == Plane::floor ? "floor" : "ceiling";
}

/// As in "SR" or "D1"; empty for an action that nothing has to set off.
[[nodiscard]] std::string trigger_code(const Action& action);

/// As in "lift: floor down to the lowest neighbouring floor, waits 105 tics, returns".
[[nodiscard]] std::string describe(const Action& action);

/// As in "linedef 12" or "when the last Keen dies".
[[nodiscard]] std::string describe_source(const Trigger& trigger);

/// Whether the perpetual movers that a firing starts keep their timing to each other. None if there
/// are fewer than two. Lifts still start in a random direction each.
[[nodiscard]] std::optional<bool> stays_in_phase(const Action& action, const Firing& firing);

/// As in "sector 3 is busy, and is passed over".
[[nodiscard]] std::string describe(const Firing::Skip& skip);

/// A line for each place that a teleporter can lead to, or one that says that there is none.
[[nodiscard]] std::vector<std::string> describe(const Action& teleporter,
                                                std::span<const Destination> destinations);

/// A line for each thing that a firing did, or failed to do.
[[nodiscard]] std::vector<std::string> describe(const Trigger& trigger, const Firing& firing,
                                                const Rules& rules);

}  // namespace sectorkit::play
