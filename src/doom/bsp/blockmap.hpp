#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "doom/map/level.hpp"

namespace sectorkit::doom {

/// A stored grid of cells, each with a list of linedefs, as the engines' sight tests read it.
class Blockmap {
 public:
  /// The side of a cell, in map units.
  static constexpr int cell_size = 128;

  /// Reads the original format and XBM1. Empty if each engine that can play the level builds its
  /// own blockmap. Never throws: a list that the lump lacks, wholly or in part, has only what is
  /// there.
  [[nodiscard]] static std::optional<Blockmap> read(const Level& level);

  /// Whether every engine finds the linedef in that cell. False outside the grid.
  [[nodiscard]] bool lists(std::int64_t column, std::int64_t row, std::uint32_t linedef) const;

  /// Whether it is listed all along `segment`. Builders round, so a cell also answers for what lies
  /// less than a unit outside it: a ray that crosses the line there enters that cell too, or grazes
  /// it.
  [[nodiscard]] bool lists_along(geometry::Segment segment, std::uint32_t linedef) const;

  /// Whether a point is on the grid, with the same allowance.
  [[nodiscard]] bool covers(geometry::Point point) const;

 private:
  /// `words` is the lump from the origin on, with `no_index` for the end of a list.
  Blockmap(geometry::Point origin, std::span<const std::uint32_t> words,
           std::uint32_t linedef_count);

  geometry::Point origin_;
  std::int64_t columns_;
  std::int64_t rows_;
  /// Per cell, the words from its first linedef to its end. Lists may overlap, so none is copied.
  std::vector<std::array<std::uint32_t, 2>> spans_;
  Lists<std::uint32_t> mentions_;  ///< Per linedef, the words that have its number, in order.
};

}  // namespace sectorkit::doom
