#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "nodes/splitter.hpp"
#include "sectorkit/progress.hpp"

namespace sectorkit::nodes {

/// A BSP tree whose leaves are convex sets of pieces, each with one side.
struct PartitionTree {
  /// Marks a child that is a leaf.
  static constexpr std::uint32_t leaf = 0x80000000;

  struct Node {
    std::uint32_t line = 0;
    std::array<std::uint32_t, 2> children{};  ///< Right, then left.
  };

  std::vector<Node> nodes;  ///< Each before its children. Without any, there is one leaf.
  Lists<Piece> leaves;

  [[nodiscard]] std::uint32_t root() const { return nodes.empty() ? leaf : 0; }
};

struct TreeOptions {
  bool looks_ahead = false;
  ScoreKernel kernel = best_score();
  std::string_view where;  ///< For messages.
  /// Per line, or empty. Of a set's lines, that with the lowest rank is its partition, unless all
  /// have `no_index`.
  std::span<const std::uint32_t> ranks;
  /// If set, some partitions are taken at random from the most promising.
  std::optional<std::uint32_t> seed;
};

/// The result depends on neither the kernel nor the number of threads. Some piece must have a side.
/// Throws InputError past a limit.
[[nodiscard]] PartitionTree partition(const Lines& lines, Pieces pieces, const TreeOptions& options,
                                      const Progress& progress = {});

/// `tree` with another subtree at the node `place`.
[[nodiscard]] PartitionTree with_subtree(const PartitionTree& tree, std::uint32_t place,
                                         const PartitionTree& subtree);

}  // namespace sectorkit::nodes
