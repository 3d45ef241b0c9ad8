#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/box.hpp"
#include "sight/scene/layout.hpp"

namespace sectorkit::sight {

/// Where the lines between some pairs of areas can run.
class Corridors {
 public:
  Corridors(const Layout& layout, std::span<const std::array<std::uint32_t, 2>> pairs);

  /// True if a place is on a line from one area of a pair to the other, and for some other places.
  [[nodiscard]] bool may_hold(geometry::Point place) const;

 private:
  bool is_everywhere_;
  std::vector<std::array<geometry::Box2, 2>> ends_;
};

}  // namespace sectorkit::sight
