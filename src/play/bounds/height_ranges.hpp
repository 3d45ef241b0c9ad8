#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/interval.hpp"
#include "play/rules/rules.hpp"

namespace sectorkit::play {

/// Stands for "no bound", with either sign. Sums of a few heights do not overflow.
inline constexpr int unbounded = 1 << 28;

inline constexpr Interval<int> any_height{-unbounded, unbounded};

/// The heights that a sector's planes can have, in map units.
struct SectorRange {
  Interval<int> floor = any_height;
  Interval<int> ceiling = any_height;

  [[nodiscard]] Interval<int>& of(Plane plane) { return plane == Plane::floor ? floor : ceiling; }
  [[nodiscard]] Interval<int> of(Plane plane) const {
    return plane == Plane::floor ? floor : ceiling;
  }
  bool operator==(const SectorRange&) const = default;
};

/// Whether the line between two sectors blocks sight in every state: it never opens, and its sides
/// are never equal, which would make engines skip it.
[[nodiscard]] inline bool always_blocks(const SectorRange& a, const SectorRange& b) {
  return std::max(a.floor.least, b.floor.least) >= std::min(a.ceiling.most, b.ceiling.most) &&
         !(a.floor.meets(b.floor) && a.ceiling.meets(b.ceiling));
}

enum class Trust {
  /// Files that we never see may run any action on any tag. Each plane is fixed or unbounded.
  level_only,
  /// The level and its Definitions are the whole truth, and each plane is bounded by its actions.
  given_files,
};

struct HeightRanges {
  std::vector<SectorRange> sectors;
  /// No thing that can look or be seen is taller or wider. `unbounded` unless files are trusted.
  ThingSize largest_thing{unbounded, unbounded};
  /// Per thing, the size of what can stand there and take part in sight: nothing for pickups and
  /// decorations, and `largest_thing` where things arrive or in any doubt.
  std::vector<ThingSize> things;
  /// Per sector, whether a plane can go on moving into a live thing, or the ceiling can drop by
  /// more than 16 in one tic. True in any doubt.
  std::vector<bool> crushes;
  /// Whether the game is surely Doom, and nothing changes its things.
  bool has_stock_things = false;
  /// Why heights say little or nothing in this level, if so, as in "the level has scripts".
  std::string caveat;
};

/// Ranges that hold every height that the level can reach, in each engine that plays it. Left out
/// are heights that an engine never set, and planes that climb until their number overflows.
[[nodiscard]] HeightRanges reachable_heights(const doom::Level& level, const Rules& rules,
                                             Trust trust = Trust::level_only);

}  // namespace sectorkit::play
