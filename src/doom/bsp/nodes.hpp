#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// A BSP tree, with all that any format stores of it.
struct Nodes {
  /// Marks a child that is a subsector.
  static constexpr std::uint32_t leaf = 0x80000000;

  /// In map units, and in the formats' order.
  struct Bounds {
    std::int16_t north = 0;
    std::int16_t south = 0;
    std::int16_t west = 0;
    std::int16_t east = 0;

    bool operator==(const Bounds&) const = default;
  };

  struct Node {
    geometry::Point at;
    geometry::Point direction;
    std::array<std::uint32_t, 2> children{};  ///< Right, then left.
    std::array<Bounds, 2> bounds;

    bool operator==(const Node&) const = default;
  };

  struct Seg {
    std::uint32_t from = 0;  ///< In `vertices`.
    std::uint32_t to = 0;
    std::uint32_t linedef = no_index;  ///< `no_index` for a GL seg along no line.
    bool on_back = false;
    std::uint32_t partner = no_index;  ///< In GL nodes, the seg on the other side.
    std::uint16_t angle = 0;           ///< In vanilla and DeePBSP nodes. 65536 is a full turn.
    std::int16_t offset = 0;           ///< There too: from the start of the linedef's side.

    bool operator==(const Seg&) const = default;
  };

  /// The level's first `own_vertices`, and then those that the node builder added.
  std::vector<geometry::Point> vertices;
  std::uint32_t own_vertices = 0;
  std::vector<Node> nodes;  ///< The root is the last. Without any, there is one subsector.
  Lists<Seg> subsectors;

  [[nodiscard]] std::uint32_t root() const { return nodes.empty() ? leaf : size32(nodes) - 1; }
  /// Where engines put a point, also one that is right on a node's line.
  [[nodiscard]] std::uint32_t subsector_at(geometry::Point point) const;
};

/// The sector on a seg's side of its linedef, or `no_index`.
[[nodiscard]] std::uint32_t sector_of(const Level& level, const Nodes::Seg& seg);

/// A subsector's sector is that of its first seg with a sidedef. Its other segs may disagree.
[[nodiscard]] std::vector<std::uint32_t> sectors_of_subsectors(const Level& level,
                                                               const Nodes& tree);

/// The segs beyond one for each side that has any, without minisegs.
[[nodiscard]] std::size_t count_splits(const Level& level, const Nodes& tree);

struct StoredNodes {
  /// The ordinary tree and the GL one, as far as the level has them and they fit its lines.
  std::vector<Nodes> trees;
  /// Whether a tree was left out, because it is damaged or was built for other lines.
  bool has_stale = false;
};

/// Reads vanilla, DeePBSP, extended, compressed and GL nodes. Throws InputError only for compressed
/// nodes that do not unpack, or do so past the limit.
[[nodiscard]] StoredNodes read_nodes(const Level& level);

}  // namespace sectorkit::doom
