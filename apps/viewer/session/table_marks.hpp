#pragma once

#include <span>

#include "reject/table.hpp"
#include "viewer/session/messages.hpp"

namespace sectorkit::viewer {

/// Compares a new table with what is in view and with the stored table, 64 sectors at a time.
class TableMarks {
 public:
  /// `in_view` is symmetric, and must outlive this. `stored` is left out if it has no sectors.
  TableMarks(const BitMatrix& in_view, const reject::RejectTable& built,
             const reject::RejectTable& stored);

  /// Sets all marks but those for blind spots, in the blocks of all sectors.
  void mark(std::uint32_t chosen, std::span<MarkBlock> blocks) const;
  /// Per sector, `effect` if the new table changes any of its pairs on purpose.
  [[nodiscard]] const std::vector<std::uint8_t>& effects() const { return effects_; }

 private:
  const BitMatrix& in_view_;
  std::vector<std::uint8_t> effects_;
  /// Each as it is, and with lookers and targets swapped.
  std::array<reject::RejectTable, 2> built_;
  std::array<reject::RejectTable, 2> stored_;
};

}  // namespace sectorkit::viewer
