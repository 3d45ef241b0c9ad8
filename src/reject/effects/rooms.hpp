#pragma once

#include <vector>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"
#include "doom/map/level.hpp"

namespace sectorkit::reject {

/// The sets of sectors that count as one for distances and effects: a sector with those that it
/// encloses, or a group.
///
/// A sector is enclosed by another if it has no one-sided line, and every way from it to a sector
/// that has one leads through the other. A self-referencing sector borders on the one around it.
class Rooms {
 public:
  Rooms() = default;
  /// `alone` marks the sectors that are no part of what encloses them. `groups` joins sectors.
  Rooms(const doom::Level& level, const std::vector<bool>& alone, DisjointSets groups);

  [[nodiscard]] std::size_t size() const { return sectors_.size(); }
  [[nodiscard]] std::uint32_t room_of(std::size_t sector) const { return room_of_[sector]; }
  [[nodiscard]] std::span<const std::uint32_t> sectors(std::size_t room) const {
    return sectors_[room];
  }
  [[nodiscard]] std::span<const std::uint32_t> neighbours(std::size_t room) const {
    return neighbours_[room];
  }

 private:
  std::vector<std::uint32_t> room_of_;
  Lists<std::uint32_t> sectors_;
  Lists<std::uint32_t> neighbours_;
};

}  // namespace sectorkit::reject
