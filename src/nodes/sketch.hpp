#pragma once

#include <span>

#include "doom/map/builder_effects.hpp"
#include "nodes/splitter.hpp"

namespace sectorkit::nodes {

/// A level as the tree starts from it.
struct Sketch {
  /// The linedefs, then the guards' lines, and last four that run clockwise around all of them.
  Lines lines;
  Pieces pieces;
};

/// With `omits_unseen`, lines that cannot show get no piece: those in the midst of their one
/// sector, without a middle texture, in a level whose textures no script can change.
[[nodiscard]] Sketch sketch_of(const doom::Level& level,
                               std::span<const doom::BuilderEffect> effects,
                               const std::vector<bool>& is_self_referencing, bool omits_unseen);

}  // namespace sectorkit::nodes
