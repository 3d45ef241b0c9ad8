#pragma once

#include <string>
#include <vector>

#include "doom/level_file.hpp"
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

/// Compares the tables of the levels that have the same name and match any of `masks`. Throws
/// InputError if a file has no level, or a mask matches none in either.
[[nodiscard]] std::vector<LevelDiff> diff_tables(const doom::LevelFile& first,
                                                 const doom::LevelFile& second,
                                                 std::span<const std::string> masks,
                                                 std::size_t max_examples);

}  // namespace sectorkit::reject
