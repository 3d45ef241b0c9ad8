#pragma once

#include "sectorkit/node_settings.hpp"
#include "sectorkit/reject.hpp"

namespace sectorkit {

struct BuiltLumps {
  std::vector<archive::Lump> lumps;  ///< The whole level from its marker on, in the engines' order.
  std::vector<std::string> notices;
};

/// Builds the nodes, the blockmap and the table of one level, given as its marker and then its
/// other lumps. No thing, linedef, sidedef or sector changes, and the result borrows nothing from
/// the arguments. Throws InputError if the level is damaged, is past a limit or does not fit a
/// format that is asked for; and Cancelled if `progress` asks for it.
[[nodiscard]] SECTORKIT_API BuiltLumps build_level(std::span<const archive::Lump> lumps,
                                                   const NodeSettings& nodes = {},
                                                   const RejectSettings& settings = {},
                                                   const Progress& progress = {});

}  // namespace sectorkit
