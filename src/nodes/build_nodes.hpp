#pragma once

#include <span>

#include "doom/bsp/nodes.hpp"
#include "doom/map/builder_effects.hpp"
#include "nodes/variation.hpp"
#include "sectorkit/node_settings.hpp"
#include "sectorkit/progress.hpp"

namespace sectorkit::nodes {

struct BuiltNodes {
  doom::Nodes tree;
  NodeFormat format = NodeFormat::vanilla;  ///< Never automatic.
  std::size_t splits = 0;    ///< Segs beyond one for each side that has any, without minisegs.
  bool is_complete = false;  ///< Every side has segs, and every partition is stored exactly.
};

/// A tree that puts every point in the sector that the lines put it in, however near a wall. The
/// result depends on neither `kernel` nor the number of threads. Throws InputError if the level has
/// no line to draw, is past a limit, or does not fit the format that is asked for.
/// `choose` has a say only if the original format may be written.
[[nodiscard]] BuiltNodes build_nodes(const doom::Level& level,
                                     std::span<const doom::BuilderEffect> effects,
                                     const NodeSettings& settings = {},
                                     const Progress& progress = {},
                                     ScoreKernel kernel = best_score(),
                                     const ChooseVariation& choose = {});

}  // namespace sectorkit::nodes
