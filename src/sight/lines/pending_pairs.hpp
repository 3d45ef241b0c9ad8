#pragma once

#include <algorithm>
#include <map>

#include "sight/lines/chord.hpp"

namespace sectorkit::sight {

/// A looker's area and a target's.
using Pair = std::array<std::uint32_t, 2>;

/// The pairs that still lack a line, and the lines of the others.
class PendingPairs {
 public:
  /// `pairs` has no repeats, and must outlive this, as must `may_end`.
  PendingPairs(const Scene& scene, std::span<const Pair> pairs, const HeightLimits* limits,
               const EndTest& may_end)
      : scene_(scene),
        limits_(limits),
        may_end_(may_end),
        pairs_(pairs),
        rows_(scene.layout.area_count, 0),
        open_(words_per_row()),
        open_counts_(rows_.size()) {
    for (const auto [looker, target] : pairs) {
      if (rows_[looker] == 0) {
        rows_[looker] = open_.size();
        open_.resize(open_.size() + words_per_row());
      }
      open_[rows_[looker] + target / 64] |= std::uint64_t{1} << target % 64;
      ++open_counts_[looker];
      ++open_counts_[target];
    }
  }

  [[nodiscard]] bool is_done() const { return lines_.size() == pairs_.size(); }

  [[nodiscard]] bool involves(std::uint32_t label) const {
    return label != no_index &&
           std::ranges::any_of(scene_.layout.areas[label],
                               [&](std::uint32_t area) { return open_counts_[area] != 0; });
  }

  /// Whether a line from one label to another, clear in these ways, would serve an open pair.
  [[nodiscard]] bool needs(std::uint32_t from, std::uint32_t to, std::uint8_t ways) const {
    if (to < open_counts_.size() && open_counts_[to] == 0) return false;
    bool is_needed = false;
    for_each_open(from, to, ways, [&](Pair, bool) { is_needed = true; });
    return is_needed;
  }

  /// Serves each open pair that the chord joins.
  void offer(const Chord& chord) {
    const Layout& layout = scene_.layout;
    const std::vector<Chord::Crossing>& crossings = chord.crossings();
    std::vector<std::uint32_t> missed;
    for (std::size_t i = 0; i < crossings.size(); ++i) {
      const std::uint32_t from = layout.label(Layout::twin(crossings[i].half));
      if (!involves(from)) continue;
      Trail trail;
      Path path;
      missed.clear();
      // A line that enters a label twice has a shorter one in it, which fewer things can block.
      for (std::size_t j = i; j < crossings.size() && path.ways != neither_way; ++j) {
        const std::uint32_t half = crossings[j].half;
        const std::uint32_t to = layout.label(half);
        if (layout.kind(half) == EdgeKind::gate) path = scene_.gates.cross(path, half, trail);
        if (needs(from, to, path.ways) && std::ranges::count(missed, to) == 0) {
          const std::optional<SightLine> line = chord.line_across(i, j, limits_);
          line ? serve(from, to, path.ways, *line) : missed.push_back(to);
        }
        if (to == from) break;
      }
    }
  }

  void serve(std::uint32_t from, std::uint32_t to, std::uint8_t ways, const SightLine& line) {
    for_each_open(from, to, ways, [&](Pair pair, bool is_forward) {
      if (may_end_ && !(may_end_(pair[0], is_forward ? line.from : line.to) &&
                        may_end_(pair[1], is_forward ? line.to : line.from)))
        return;
      open_[rows_[pair[0]] + pair[1] / 64] &= ~(std::uint64_t{1} << pair[1] % 64);
      --open_counts_[pair[0]];
      --open_counts_[pair[1]];
      SightLine& served = lines_[pair] = line;
      if (is_forward) return;
      std::swap(served.from, served.to);
      if (served.heights) std::ranges::reverse(*served.heights);
    });
  }

  [[nodiscard]] std::vector<Pair> open_pairs() const {
    std::vector<Pair> pairs(pairs_.begin(), pairs_.end());
    std::erase_if(pairs, [&](Pair pair) { return !is_open(pair[0], pair[1]); });
    return pairs;
  }

  [[nodiscard]] std::optional<SightLine> line_of(Pair pair) const {
    const auto found = lines_.find(pair);
    return found == lines_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  [[nodiscard]] std::size_t words_per_row() const { return (rows_.size() + 63) / 64; }
  [[nodiscard]] bool is_open(std::uint32_t looker, std::uint32_t target) const {
    return (open_[rows_[looker] + target / 64] >> target % 64 & 1) != 0;
  }

  template <class Visit>
  void for_each_open(std::uint32_t from, std::uint32_t to, std::uint8_t ways, Visit visit) const {
    if (from == no_index || to == no_index) return;
    for (const std::uint32_t a : scene_.layout.areas[from]) {
      for (const std::uint32_t b : scene_.layout.areas[to]) {
        if ((ways & forward) != 0 && is_open(a, b)) visit(Pair{a, b}, true);
        if ((ways & backward) != 0 && is_open(b, a)) visit(Pair{b, a}, false);
      }
    }
  }

  const Scene& scene_;
  const HeightLimits* limits_;
  const EndTest& may_end_;
  std::span<const Pair> pairs_;
  /// Per area, where its row of bits starts in `open_`. Those that are no lookers share a blank
  /// one.
  std::vector<std::size_t> rows_;
  std::vector<std::uint64_t> open_;
  std::vector<std::uint32_t> open_counts_;
  std::map<Pair, SightLine> lines_;
};

}  // namespace sectorkit::sight
