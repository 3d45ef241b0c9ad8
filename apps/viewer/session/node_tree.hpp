#pragma once

#include "doom/map/level.hpp"
#include "sectorkit/progress.hpp"
#include "viewer/session/messages.hpp"

namespace sectorkit::viewer {

/// The level's stored nodes or, if it has none that fit its lines, those that `build` would make.
[[nodiscard]] NodeTree node_tree_of(const doom::Level& level, const Progress& progress);

}  // namespace sectorkit::viewer
