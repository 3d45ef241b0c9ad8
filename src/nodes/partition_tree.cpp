// The tree grows from the top, by the splitter's first choice. Looking ahead is the pilot method:
// for each of the first few choices the whole subtree is grown that way, and the one with the
// fewest splits is taken. The plain choice is among them, so this is never worse. Sets below a
// fixed size are grown side by side, and grafted on in order.

#include "nodes/partition_tree.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <random>

#include "base/parallel.hpp"
#include "nodes/limits.hpp"

namespace sectorkit::nodes {
namespace {

constexpr Heuristic plain{48, 0.034F};
/// For the choices that are looked ahead from, and for the subtrees by which they are judged.
constexpr Heuristic wide{256, 0.012F};
constexpr Heuristic pilot{32, 0.012F};
constexpr std::size_t pilot_choices = 4;
/// A subtree whose pieces lie deeper than this on average is a chain, as around a round pillar.
/// Looking ahead at each of its links would take time by the cube of its length.
constexpr std::size_t max_pilot_depth = 200;
constexpr double endless = std::numeric_limits<double>::infinity();

/// Pieces that are yet to become a subtree.
struct Bud {
  Pieces pieces;
  std::uint32_t parent = no_index;
  std::size_t side = 0;
  std::size_t depth = 0;
  bool looks_ahead = false;
};

class Grower {
 public:
  Grower(const Lines& lines, const TreeOptions& options, std::atomic<std::size_t>& piece_count)
      : lines_(lines),
        options_(options),
        piece_count_(piece_count),
        splitter_(lines, options.kernel, options.where),
        random_(options.seed.value_or(0)) {}

  /// Leaves the buds of at most `held_size` pieces in `held`.
  PartitionTree grow(Bud root, std::size_t held_size, std::vector<Bud>& held) {
    PartitionTree tree;
    std::vector<Bud> buds;
    buds.push_back(std::move(root));
    while (!buds.empty()) {
      Bud bud = std::move(buds.back());
      buds.pop_back();
      if (bud.pieces.size() <= held_size) {
        held.push_back(std::move(bud));
        continue;
      }
      const std::uint32_t line = choose(bud);
      const std::uint32_t index =
          line == no_index ? PartitionTree::leaf + size32(tree.leaves) : size32(tree.nodes);
      if (bud.parent != no_index) tree.nodes[bud.parent].children[bud.side] = index;
      if (line == no_index) {
        std::erase_if(bud.pieces, [](const Piece& piece) { return piece.sides == no_sides; });
        check_convex_sides(bud.pieces.size(), options_.where);
        tree.leaves.push_back(bud.pieces);
        continue;
      }
      tree.nodes.push_back({line});
      Halves halves = splitter_.cut(bud.pieces, line);
      check_limits(bud, halves);
      for (std::size_t side = 2; side-- > 0;) {
        Pieces& half = halves.sides[side];
        // Each has room for the whole set, which along a chain would add up to its square.
        if (half.capacity() > 64 * half.size()) half.shrink_to_fit();
        buds.push_back({std::move(half), index, side, bud.depth + 1, bud.looks_ahead});
      }
    }
    return tree;
  }

 private:
  void check_limits(const Bud& bud, const Halves& halves) {
    check_depth(bud.depth + 1, options_.where);
    const std::size_t after = halves.sides[0].size() + halves.sides[1].size();
    if (after > bud.pieces.size())
      check_seg_count(piece_count_ += after - bud.pieces.size(), options_.where);
  }

  /// `no_index` for a leaf.
  std::uint32_t choose(Bud& bud) {
    if (const std::uint32_t line = choose_by_rank(bud.pieces); line != no_index) return line;
    if (options_.seed) return choose_at_random(bud);
    const std::span<const std::uint32_t> first =
        splitter_.rank(bud.pieces, options_.looks_ahead ? pilot : plain);
    if (first.empty()) return no_index;
    std::vector<std::uint32_t> choices{first[0]};
    if (!bud.looks_ahead) return choices[0];

    std::vector<double> costs{cost_after(splitter_, bud.pieces, choices[0], endless)};
    // Without a split, the plain choices below are those that were just tried.
    bud.looks_ahead = costs[0] > 0 && costs[0] < endless;
    if (!bud.looks_ahead) return choices[0];
    for (const std::uint32_t line : splitter_.rank(bud.pieces, wide, pilot_choices)) {
      if (line != choices[0]) choices.push_back(line);
    }
    costs.resize(choices.size());
    constexpr std::size_t least_for_threads = 1000;
    if (bud.pieces.size() < least_for_threads) {
      double best = costs[0];
      for (std::size_t i = 1; i < choices.size(); ++i)
        best = std::min(best, costs[i] = cost_after(splitter_, bud.pieces, choices[i], best));
    } else {
      parallel_for(choices.size() - 1, [&](std::size_t i) {
        Splitter own(lines_, options_.kernel, options_.where);
        costs[i + 1] = cost_after(own, bud.pieces, choices[i + 1], costs[0]);
      });
    }
    return choices[std::ranges::min_element(costs) - costs.begin()];
  }

  std::uint32_t choose_by_rank(Pieces& pieces) const {
    const auto rank_of = [&](const Piece& piece) {
      return piece.is_spent || piece.sides == no_sides ? no_index : options_.ranks[piece.line];
    };
    while (!options_.ranks.empty()) {
      Piece& piece = *std::ranges::min_element(pieces, {}, rank_of);
      if (rank_of(piece) == no_index) break;
      if (piece.sides == both_sides || splitter_.has_anything_behind(pieces, piece))
        return piece.line;
      piece.is_spent = true;
    }
    return no_index;
  }

  /// The top changes most, or the tree would come out as it was.
  std::uint32_t choose_at_random(Bud& bud) {
    const std::size_t choices = bud.depth == 0 ? 8 : random_() % 4 == 0 ? 3 : 1;
    const std::span<const std::uint32_t> lines = splitter_.rank(bud.pieces, pilot, choices);
    return lines.empty() ? no_index : lines[random_() % lines.size()];
  }

  /// Of the splits in the subtree that starts with `line`; or at least `enough`. `endless` for a
  /// chain.
  static double cost_after(Splitter& splitter, const Pieces& pieces, std::uint32_t line,
                           double enough) {
    double cost = 0;
    std::vector<Pieces> sets;
    const auto cut = [&](const Pieces& set, std::uint32_t by) {
      Halves halves = splitter.cut(set, by);
      cost += halves.cost;
      for (Pieces& side : halves.sides) {
        if (side.size() > 1) sets.push_back(std::move(side));
      }
    };
    cut(pieces, line);
    for (std::size_t work = 0; !sets.empty() && cost < std::min<double>(enough, max_segs);) {
      Pieces set = std::move(sets.back());
      sets.pop_back();
      if ((work += set.size()) > max_pilot_depth * pieces.size()) return endless;
      const std::span<const std::uint32_t> best = splitter.rank(set, pilot);
      if (!best.empty()) cut(set, best[0]);
    }
    return cost;
  }

  const Lines& lines_;
  const TreeOptions& options_;
  std::atomic<std::size_t>& piece_count_;
  Splitter splitter_;
  std::minstd_rand random_;
};

void graft(PartitionTree& tree, const PartitionTree& subtree, std::uint32_t parent,
           std::size_t side) {
  const auto moved = [nodes = size32(tree.nodes),
                      leaves = size32(tree.leaves)](std::uint32_t child) {
    return child + (child >= PartitionTree::leaf ? leaves : nodes);
  };
  if (parent != no_index) tree.nodes[parent].children[side] = moved(subtree.root());
  for (const PartitionTree::Node& node : subtree.nodes)
    tree.nodes.push_back({node.line, {moved(node.children[0]), moved(node.children[1])}});
  for (std::size_t i = 0; i < subtree.leaves.size(); ++i) tree.leaves.push_back(subtree.leaves[i]);
}

}  // namespace

PartitionTree partition(const Lines& lines, Pieces pieces, const TreeOptions& options,
                        const Progress& progress) {
  constexpr std::size_t task_size = 1000;
  std::atomic<std::size_t> piece_count = pieces.size();
  std::vector<Bud> held;
  PartitionTree tree =
      Grower(lines, options, piece_count)
          .grow({.pieces = std::move(pieces), .looks_ahead = options.looks_ahead}, task_size, held);
  std::vector<PartitionTree> subtrees(held.size());
  parallel_for(held.size(), [&](std::size_t i) {
    std::vector<Bud> none;
    subtrees[i] =
        Grower(lines, options, piece_count)
            .grow({std::move(held[i].pieces), no_index, 0, held[i].depth, held[i].looks_ahead}, 0,
                  none);
    progress.advance(1.0 / size32(held));
  });
  for (std::size_t i = 0; i < held.size(); ++i)
    graft(tree, subtrees[i], held[i].parent, held[i].side);
  return tree;
}

PartitionTree with_subtree(const PartitionTree& tree, std::uint32_t place,
                           const PartitionTree& subtree) {
  struct Branch {
    std::uint32_t old;
    std::uint32_t parent = no_index;
    std::size_t side = 0;
  };
  PartitionTree result;
  for (std::vector<Branch> branches{{tree.root()}}; !branches.empty();) {
    const auto [old, parent, side] = branches.back();
    branches.pop_back();
    if (old == place) {
      graft(result, subtree, parent, side);
      continue;
    }
    const bool is_leaf = old >= PartitionTree::leaf;
    const std::uint32_t index =
        is_leaf ? PartitionTree::leaf + size32(result.leaves) : size32(result.nodes);
    if (parent != no_index) result.nodes[parent].children[side] = index;
    if (is_leaf) {
      result.leaves.push_back(tree.leaves[old - PartitionTree::leaf]);
      continue;
    }
    result.nodes.push_back({tree.nodes[old].line});
    for (std::size_t child = 2; child-- > 0;)
      branches.push_back({tree.nodes[old].children[child], index, child});
  }
  return result;
}

}  // namespace sectorkit::nodes
