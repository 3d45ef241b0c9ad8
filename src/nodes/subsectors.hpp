#pragma once

#include <vector>

#include "doom/map/level.hpp"
#include "nodes/partition_tree.hpp"

namespace sectorkit::nodes {

/// Per linedef: whether it has one sector on both sides, and does not lie in that sector's midst.
/// Mappers draw deep water and invisible floors so.
[[nodiscard]] std::vector<bool> find_self_referencing(const doom::Level& level);

/// A tree in which each leaf has one sector.
struct SubsectorTree : PartitionTree {
  enum class Kind : std::uint8_t {
    plain,
    /// One piece that was put behind its own line, since the area before it is another sector's.
    shoved,
    /// The area outside a self-referencing sector's lines, with no side of the sector that it is.
    /// Its first piece is such a side from elsewhere, which is to become a seg of no length. The
    /// others only give its extent.
    borrowing,
  };

  std::vector<Kind> kinds;  ///< Per leaf.
};

/// For GL nodes, `is_closed` also parts pieces that overlap, and lets no leaf borrow.
[[nodiscard]] SubsectorTree separate_sectors(const doom::Level& level, const Lines& lines,
                                             PartitionTree tree,
                                             const std::vector<bool>& is_self_referencing,
                                             bool is_closed);

}  // namespace sectorkit::nodes
