#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/lists.hpp"
#include "geometry/point.hpp"

namespace sectorkit::sight {

struct Line {
  geometry::Segment segment;
  std::uint32_t front = no_index;  ///< The area on the right, if any.
  std::uint32_t back = no_index;
  bool is_wall = false;         ///< Blocks sight from both sides.
  bool may_be_missing = false;  ///< Some engine does not test sight against it here.

  /// Whether every engine compares the heights on its two sides.
  [[nodiscard]] bool is_tested() const {
    return front != no_index && back != no_index && !may_be_missing;
  }
};

/// A convex piece of an area. Its outline hides nothing.
struct Patch {
  std::uint32_t area = 0;
  std::vector<geometry::Point> corners;  ///< Clockwise.
};

/// A further area that lies on one side of a line.
struct Claim {
  std::uint32_t line = 0;
  bool on_back = false;
  std::uint32_t area = 0;
  std::uint32_t patch = no_index;  ///< If there is one, the area has only what lies inside it.
};

/// Effects that block single sight lines, by the numbers of lines and areas.
struct PathRules {
  std::vector<std::uint32_t> opaque_lines;
  std::vector<std::uint32_t> seen_from_front_only;
  std::vector<std::uint32_t> seen_from_back_only;
  /// Blocks a sight line that crosses the first line and, farther from the looker, the second.
  std::vector<std::array<std::uint32_t, 2>> sequences;
  /// Blocks a sight line that enters and leaves more than this many of the areas in `doors`.
  std::optional<int> max_doors;
  std::vector<std::uint32_t> doors;
};

/// Numbered areas between lines. The lines may cross, overlap, stay open and contradict each other:
/// an area is in each face of their arrangement that a side naming it looks onto.
struct Plan {
  std::string where;  ///< For messages.
  std::uint32_t area_count = 0;
  std::vector<Line> lines;
  std::vector<Claim> claims;
  std::vector<Patch> patches;  ///< For the claims.
  /// If there are any, they share out each place that would be in several areas. None overlap.
  std::vector<Patch> tiles;
  /// Areas from which walls and heights may hide nothing at all. A Scene does not heed this.
  std::vector<std::uint32_t> all_seeing;
  PathRules rules;
};

}  // namespace sectorkit::sight
