#pragma once

#include "doom/bsp/nodes.hpp"
#include "sectorkit/node_settings.hpp"

namespace sectorkit::doom {

/// The original engine takes the numbers of segs, subsectors and vertices as signed.
inline constexpr std::size_t max_signed_count = 0x7fff;
/// For a blockmap in the vanilla format, and for all nodes but GL ones. Linedef 65535 means none.
inline constexpr std::size_t max_narrow_linedefs = 0xffff;

/// Whether a format stores vertices in whole units, and each seg's angle and offset.
[[nodiscard]] constexpr bool is_classic(NodeFormat format) {
  return format == NodeFormat::vanilla || format == NodeFormat::deep;
}

/// Whether the format's numbers can count all that a tree has.
[[nodiscard]] bool can_hold(NodeFormat format, const Nodes& tree);

/// Gives a level the lumps of a tree that the format can hold. A binary level's VERTEXES gets the
/// tree's own vertices and, in a classic format, the added ones.
void put_nodes(LevelLumps& level, const Nodes& tree, NodeFormat format);

}  // namespace sectorkit::doom
