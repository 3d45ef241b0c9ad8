#pragma once

#include <array>
#include <cstdint>

#include "base/bit_matrix.hpp"
#include "doom/map/level.hpp"

namespace sectorkit::reject {

/// A looker's sector and a target's.
using SectorPair = std::array<std::uint32_t, 2>;

/// A REJECT lump, read where it lies. A set bit hides the target's sector from the looker's. A
/// short or missing lump counts as padded with zeros, as in most ports.
class RejectTable {
 public:
  RejectTable() = default;
  RejectTable(std::size_t sectors, Blob lump) : sectors_(sectors), lump_(std::move(lump)) {}

  /// Hides each pair that is not in `visible`, and takes over its memory.
  [[nodiscard]] static RejectTable from_sight(BitMatrix visible);
  [[nodiscard]] static RejectTable stored_in(const doom::Level& level) {
    return {level.sectors.size(), level.source.data("REJECT")};
  }
  /// The reverse of `from_sight`.
  [[nodiscard]] BitMatrix to_sight() const;

  [[nodiscard]] static std::size_t lump_size(std::size_t sectors) {
    return BitMatrix::packed_size(sectors);
  }
  [[nodiscard]] const Blob& lump() const { return lump_; }
  [[nodiscard]] std::size_t sectors() const { return sectors_; }
  [[nodiscard]] bool has_right_size() const { return lump_.size() == lump_size(sectors_); }
  /// Whether the bits are meant for this many sectors. Spare bytes change nothing, as in the
  /// engines, unless they would do for another sector.
  [[nodiscard]] bool fits() const {
    return has_right_size() ||
           (lump_.size() > lump_size(sectors_) && lump_.size() < lump_size(sectors_ + 1));
  }

  [[nodiscard]] bool hides(std::size_t looker, std::size_t target) const {
    const std::size_t bit = looker * sectors_ + target;
    return bit / 8 < lump_.size() && (lump_.bytes()[bit / 8] >> (bit % 8) & 1) != 0;
  }
  /// Whether the pair is hidden in a way that walls never are: one way only, or from itself.
  [[nodiscard]] bool is_effect(std::size_t looker, std::size_t target) const {
    return hides(looker, target) && (looker == target || !hides(target, looker));
  }
  /// The bits for 64 targets from `64 * index` on, as a row of a BitMatrix has them.
  [[nodiscard]] std::uint64_t word(std::size_t looker, std::size_t index) const;
  /// How many ordered pairs are hidden.
  [[nodiscard]] std::uint64_t count() const;

  /// Calls `visit` with each target that is set in `targets` and hidden from `looker`.
  template <class Visit>
  void for_each_hidden(std::size_t looker, std::span<const std::uint64_t> targets,
                       const Visit& visit) const {
    for (std::size_t w = 0; w < targets.size(); ++w) {
      if (targets[w] == 0) continue;
      const std::uint64_t both = targets[w] & word(looker, w);
      for_each_bit({&both, 1},
                   [&](std::uint32_t bit) { visit(static_cast<std::uint32_t>(w * 64 + bit)); });
    }
  }

 private:
  std::size_t sectors_ = 0;
  Blob lump_;
};

/// Throws InputError unless `level` has this sector.
void check_sector(const doom::Level& level, std::uint32_t sector);

/// The share of all ordered pairs that is hidden, in percent.
[[nodiscard]] double efficiency(std::uint64_t hidden_pairs, std::size_t sectors);

}  // namespace sectorkit::reject
