// The original engines turn an index into a pointer unchecked, so a wrong one does harm only when
// a seg leads them to it. Those that none leads to get the values that ports give them: sector 0,
// and no sidedef. A line without one of its ends shrinks to a point, so that it hides nothing.

#include "doom/map/indices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "doom/bsp/nodes.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

/// The sides of a linedef, as bits.
enum Sides : std::uint8_t { no_side = 0, front_side = 1, back_side = 2, both_sides = 3 };

struct WrongIndex {
  std::uint32_t line = 0;
  Sides reached_from = both_sides;  ///< A seg on one of these leads to it.
  std::string_view record;
  std::uint32_t number = 0;
  std::string_view target;
  std::uint32_t index = 0;
  std::size_t count = 0;

  [[nodiscard]] std::string describe() const {
    return fmt::format("{} {} names {} {}, but the level has only {}", record, number, target,
                       static_cast<int>(index), count);
  }
};

void mend_linedef(Level& level, std::uint32_t number, std::vector<WrongIndex>& wrong) {
  Linedef& line = level.linedefs[number];
  const std::size_t vertices = level.vertices.size();
  if (const auto [low, high] = std::minmax({line.from, line.to}); high >= vertices) {
    wrong.push_back({number, both_sides, "linedef", number, "vertex", high, vertices});
    if (vertices == 0) throw InputError(level.source.where, wrong.back().describe());
    line.from = line.to = low < vertices ? low : 0;
  }
  const auto reached_from = [&](Sides own) {
    // Node builders make no seg for a line without length.
    if (level.vertices[line.from].at == level.vertices[line.to].at) return no_side;
    return (line.flags & Linedef::two_sided) != 0 ? both_sides : own;
  };
  for (const auto& [side, own] :
       {std::pair(&line.front, front_side), std::pair(&line.back, back_side)}) {
    if (*side == no_index) continue;
    if (*side >= level.sidedefs.size()) {
      wrong.push_back(
          {number, reached_from(own), "linedef", number, "sidedef", *side, level.sidedefs.size()});
      *side = no_index;
    } else if (const std::uint32_t sector = level.sector_of(*side);
               sector >= level.sectors.size()) {
      wrong.push_back(
          {number, reached_from(own), "sidedef", *side, "sector", sector, level.sectors.size()});
    }
  }
}

/// Per linedef, the sides that have a seg, or that will have one when the nodes are built.
std::vector<std::uint8_t> sides_with_segs(const Level& level) {
  const StoredNodes stored = read_nodes(level);
  const bool is_known = !stored.trees.empty() && !stored.has_stale;
  std::vector<std::uint8_t> sides(level.linedefs.size(), is_known ? no_side : both_sides);
  for (const Nodes& tree : stored.trees) {
    for (const Nodes::Seg& seg : tree.subsectors.values()) {
      if (seg.linedef != no_index) sides[seg.linedef] |= seg.on_back ? back_side : front_side;
    }
  }
  return sides;
}

}  // namespace

void mend_indices(Level& level) {
  std::vector<WrongIndex> wrong;
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) mend_linedef(level, i, wrong);
  // Old editors also leave unused sidedefs behind that name deleted sectors, which is no flaw.
  for (Sidedef& side : level.sidedefs) {
    if (side.sector >= level.sectors.size()) side.sector = 0;
  }
  if (wrong.empty()) return;

  const std::vector<std::uint8_t> segs = sides_with_segs(level);
  for (const WrongIndex& index : wrong) {
    if ((segs[index.line] & index.reached_from) == 0) continue;
    std::string cause = index.describe() + "; mend it in an editor";
    // Records of another size, or a lump that lost its end, may be the reason.
    if (!level.flaws.empty()) cause += " (" + level.flaws[0].message + ")";
    throw InputError(level.source.where, cause);
  }
  const std::string more =
      wrong.size() == 1 ? "" : fmt::format("; likewise {} more", wrong.size() - 1);
  level.flaws.push_back({"index-out-of-range",
                         fmt::format("{}; no engine draws that side of linedef {}{}",
                                     wrong[0].describe(), wrong[0].line, more),
                         wrong[0].line});
}

}  // namespace sectorkit::doom
