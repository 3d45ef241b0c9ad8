#pragma once

#include <string>
#include <vector>

#include "reject/table.hpp"

namespace sectorkit::reject {

/// One file's side of a comparison.
struct DiffSide {
  std::optional<RejectTable> table;  ///< Absent if the file lacks the level.
  std::uint64_t only_hidden = 0;     ///< Ordered pairs that only this side hides,
  std::vector<SectorPair> examples;  ///< and the first of them.
};

struct LevelDiff {
  std::string name;
  std::array<DiffSide, 2> sides;
  std::string failure;  ///< Why the level could not be read.

  /// Whether both files have the level, with the same number of sectors.
  [[nodiscard]] bool is_comparable() const;
  [[nodiscard]] bool differs() const;
};

/// Fills in what only each side hides, if they are comparable.
void compare_sides(LevelDiff& diff, std::size_t max_examples);

}  // namespace sectorkit::reject
