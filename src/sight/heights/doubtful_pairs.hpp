#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "base/bit_matrix.hpp"
#include "sight/scene/layout.hpp"

namespace sectorkit::sight {

/// The pairs of labels that are in view in plan, and that no beam has joined yet. Threads share it.
class DoubtfulPairs {
 public:
  /// `overhangs` are per label. `focus` and `asked` narrow the pairs, as for `hide_by_heights`.
  DoubtfulPairs(const Layout& layout, std::span<const float> overhangs, const BitMatrix& in_plan,
                std::span<const std::uint32_t> focus, const BitMatrix* asked);

  /// Whether a label's beams must go in all directions, and not only in half of them.
  [[nodiscard]] bool looks_all_round(std::uint32_t label) const {
    return overhangs_[label] > half_turn_overhang_;
  }

  [[nodiscard]] bool has_targets(std::uint32_t from) const;

  /// Of the labels that the beams of `from` have yet to enter, those from `64 * index` on.
  [[nodiscard]] std::uint64_t targets(std::uint32_t from, std::size_t index) {
    return std::atomic_ref(pairs_.row(from)[index]).load(std::memory_order_relaxed);
  }
  [[nodiscard]] std::size_t words_per_row() const { return pairs_.words_per_row(); }

  /// Notes that a beam of one label may enter another.
  void join(std::uint32_t from, std::uint32_t to) {
    clear(from, to);
    if (!looks_all_round(from)) clear(to, from);
  }

  /// After the last beam, clears the pairs of areas that are still in doubt.
  void hide_in(BitMatrix& visible) &&;

 private:
  void clear(std::uint32_t row, std::uint32_t column) {
    std::atomic_ref(pairs_.row(row)[column / 64])
        .fetch_and(~(std::uint64_t{1} << column % 64), std::memory_order_relaxed);
  }
  void add_mixtures();
  void keep_asked(BitMatrix asked);
  void keep_deciding_ends();

  const Layout& layout_;
  std::span<const float> overhangs_;
  float half_turn_overhang_;             ///< That of the labels that do not look all round.
  std::vector<std::uint64_t> in_focus_;  ///< A bit per label.
  BitMatrix pairs_;
  std::vector<std::vector<std::uint64_t>> mixtures_in_plan_;  ///< Their rows, before any beam.
};

}  // namespace sectorkit::sight
