#pragma once

#include "play/specials/machinery.hpp"
#include "sectorkit/progress.hpp"
#include "viewer/session/messages.hpp"

namespace sectorkit::viewer {

/// The visplanes and drawsegs that the original engine needs, wherever players get to.
[[nodiscard]] HeatMap heat_map_of(const play::Machinery& machinery, const Progress& progress);

}  // namespace sectorkit::viewer
