#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/lists.hpp"
#include "geometry/point.hpp"

namespace sectorkit::geometry {

/// Segments filed under horizontal strips, and within each from west to east.
class Strips {
 public:
  /// `segments` must outlive this.
  explicit Strips(std::span<const Segment> segments);

  [[nodiscard]] std::size_t size() const { return boxes_.size(); }

  /// Calls `visit(a, b)` for pairs of segments that may touch. Over all strips, each comes once.
  template <class Visit>
  void for_each_close_pair(std::size_t strip, Visit&& visit) const {
    const std::span<const Entry> boxes = boxes_[strip];
    for (auto a = boxes.begin(); a != boxes.end(); ++a) {
      for (auto b = a + 1; b != boxes.end() && b->west <= a->east; ++b) {
        const std::int32_t south = std::max(a->south, b->south);
        if (south <= std::min(a->north, b->north) && strip_of(south) == strip) {
          visit(a->segment, b->segment);
        }
      }
    }
  }

  /// The first segment that a ray meets which runs west from a hair north of `start`, leaving out
  /// those through `start`; or `no_index`. The segments must not cross.
  [[nodiscard]] std::uint32_t first_west_of(Point start) const;

 private:
  /// In coarse coordinates.
  struct Entry {
    std::int32_t west;
    std::int32_t east;
    std::int32_t south;
    std::int32_t north;
    std::uint32_t segment;
    std::int32_t east_so_far;  ///< The greatest `east` in the strip up to this box.
  };

  [[nodiscard]] std::size_t strip_of(std::int32_t y) const {
    return static_cast<std::size_t>((std::int64_t{y} - south_) >> height_bits_);
  }

  std::span<const Segment> segments_;
  std::int32_t south_ = 0;
  int height_bits_ = 0;
  Lists<Entry> boxes_;
};

}  // namespace sectorkit::geometry
