#pragma once

#include <span>
#include <vector>

#include "play/simulation/state.hpp"

// The states of a level in which its views are counted.
namespace sectorkit::check {

/// Triggers, in the order of their firing.
using Fired = std::vector<const play::Trigger*>;

/// The sectors once these have fired, each when the moves before it have ended. A plane that goes
/// back by itself stays at the far end.
[[nodiscard]] std::vector<play::SectorState> sectors_after(
    const play::Machinery& machinery, std::span<const play::Trigger* const> fired);

/// As stored; with the doors open; with all that opens; and with lifts down and floors raised too.
/// Those that differ, at least. `never_fires` is per trigger, or empty.
[[nodiscard]] std::vector<Fired> telling_states(const play::Machinery& machinery,
                                                const std::vector<bool>& never_fires);

}  // namespace sectorkit::check
