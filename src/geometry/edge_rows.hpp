#pragma once

#include <span>
#include <vector>

#include "base/lists.hpp"
#include "geometry/point.hpp"

namespace sectorkit::geometry {

/// The index behind point location by ray casting: edges, listed under each horizontal row that
/// they reach into.
class EdgeRows {
 public:
  /// It has its lower end and lacks its upper one, so a ray through a vertex counts once.
  struct Edge {
    Point low;
    Point high;
    std::uint32_t owner = 0;  ///< The caller's to choose.

    /// 1 if a ray that runs east from `start` crosses it, or else 0. Without branches, which a
    /// processor could not foresee.
    [[nodiscard]] unsigned crossings_east_of(Point start) const {
      return static_cast<unsigned>(start.y >= low.y) & static_cast<unsigned>(start.y < high.y) &
             static_cast<unsigned>(cross(high - low, start - low) > 0);
    }
  };

  EdgeRows() = default;
  /// Each edge must rise.
  explicit EdgeRows(const std::vector<Edge>& edges);

  /// All that a horizontal line may cross, and some more, in the order in which they were given.
  [[nodiscard]] std::span<const Edge> around(std::int64_t y) const {
    if (y < south_ || row_of(y) >= rows_.size()) return {};
    return rows_[row_of(y)];
  }

 private:
  [[nodiscard]] std::size_t row_of(std::int64_t y) const { return (y - south_) >> row_bits_; }

  std::int64_t south_ = 0;
  int row_bits_ = 0;  ///< A row's height is this power of two.
  Lists<Edge> rows_;
};

}  // namespace sectorkit::geometry
