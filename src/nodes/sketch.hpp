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
  bool has_all_sides = true;
};

/// With `omits_unseen`, lines that cannot show get no piece: those in the midst of their one
/// sector, without a texture, special or tag, in a level where no script can change that.
[[nodiscard]] Sketch sketch_of(const doom::Level& level,
                               std::span<const doom::BuilderEffect> effects,
                               const std::vector<bool>& is_self_referencing, bool omits_unseen);

}  // namespace sectorkit::nodes
