#pragma once

#include <cstdint>

#include "base/bit_matrix.hpp"
#include "doom/level.hpp"

namespace sectorkit::reject {

/// A REJECT table. A set bit hides the column's sector from lookers in the row's.
class RejectTable {
 public:
  RejectTable() = default;
  explicit RejectTable(BitMatrix hidden) : hidden_(std::move(hidden)) {}

  /// Hides each pair that is not in `visible`.
  [[nodiscard]] static RejectTable from_sight(BitMatrix visible);
  /// The level's own table. A short or missing lump counts as padded with zeros, as in most ports.
  [[nodiscard]] static RejectTable stored_in(const doom::Level& level);

  [[nodiscard]] static std::size_t lump_size(std::size_t sectors) {
    return BitMatrix::packed_size(sectors);
  }
  [[nodiscard]] Blob to_lump() && { return std::move(hidden_).pack(); }

  [[nodiscard]] std::size_t sectors() const { return hidden_.size(); }
  [[nodiscard]] bool hides(std::size_t looker, std::size_t target) const {
    return hidden_.test(looker, target);
  }
  [[nodiscard]] BitMatrix& hidden() { return hidden_; }
  [[nodiscard]] const BitMatrix& hidden() const { return hidden_; }

  bool operator==(const RejectTable&) const = default;

 private:
  BitMatrix hidden_;
};

/// The share of all ordered pairs that is hidden, in percent.
[[nodiscard]] double efficiency(std::uint64_t hidden_pairs, std::size_t sectors);

}  // namespace sectorkit::reject
