#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "nodes/scoring.hpp"

namespace sectorkit::nodes {

using Pieces = std::vector<Piece>;

/// What it costs to split a piece that is to stay whole. A seg costs 1.
inline constexpr float precious = 256;

/// How partitions are ranked.
struct Heuristic {
  std::size_t candidates = 0;  ///< The most that are scored at one node.
  float balance = 0;           ///< The weight of a shallow tree against few splits.
};

/// A set of pieces after a partition.
struct Halves {
  std::array<Pieces, 2> sides;  ///< Right, then left.
  double cost = 0;              ///< Of the splits.
};

/// Chooses partitions and cuts by them. It keeps scratch space, so each thread needs its own.
class Splitter {
 public:
  /// `where` names the level, for messages.
  Splitter(const Lines& lines, ScoreKernel kernel, std::string_view where)
      : lines_(lines), kernel_(kernel), where_(where) {}

  /// Up to `most` lines that each leave a seg on both sides, the most promising first. There are
  /// none only if the pieces make a convex subsector. The result lasts until the next call.
  /// Throws InputError if they are convex and too many.
  [[nodiscard]] std::span<const std::uint32_t> rank(Pieces& pieces, Heuristic heuristic,
                                                    std::size_t most = 1);

  [[nodiscard]] Halves cut(std::span<const Piece> pieces, std::uint32_t line) const;
  /// For a piece with one side.
  [[nodiscard]] bool has_anything_behind(const Pieces& pieces, const Piece& piece) const;

 private:
  struct Ranked {
    float cost = 0;
    float splits = 0;
    std::uint32_t line = 0;
  };

  /// Returns whether that took every line which is not spent.
  bool sample(const Pieces& pieces, std::size_t count);
  void score_sample(Pieces& pieces, float balance);

  const Lines& lines_;
  ScoreKernel kernel_;
  std::string_view where_;
  std::vector<std::uint32_t> live_;
  std::vector<std::uint32_t> sampled_;
  std::vector<Ranked> ranked_;
  std::vector<std::uint32_t> best_;
  std::array<std::uint32_t, 1 << 12> seen_at_{};  ///< By family: the round that last sampled it.
  std::uint32_t round_ = 0;
};

}  // namespace sectorkit::nodes
