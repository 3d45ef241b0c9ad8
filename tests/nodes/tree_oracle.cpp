#include "nodes/tree_oracle.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace sectorkit::test {
namespace {

using doom::Nodes;

Spot spot_of(geometry::Point point) {
  return {static_cast<double>(point.x) / 65536, static_cast<double>(point.y) / 65536};
}

/// A side of a linedef, which has its sector on the right.
struct DirectedSide {
  DirectedSide(const doom::Level& level, std::uint32_t linedef, bool on_back) {
    const doom::Linedef& line = level.linedefs[linedef];
    from = spot_of(level.vertices[on_back ? line.to : line.from].at);
    to = spot_of(level.vertices[on_back ? line.from : line.to].at);
    sector = level.sector_of(on_back ? line.back : line.front);
  }
  DirectedSide(Spot start, Spot end) : from(start), to(end) {}

  [[nodiscard]] double length() const { return std::hypot(to.x - from.x, to.y - from.y); }
  [[nodiscard]] double left_of(Spot spot) const {
    return ((to.x - from.x) * (spot.y - from.y) - (to.y - from.y) * (spot.x - from.x)) / length();
  }
  [[nodiscard]] double along(Spot spot) const {
    return ((to.x - from.x) * (spot.x - from.x) + (to.y - from.y) * (spot.y - from.y)) / length();
  }

  Spot from;
  Spot to;
  std::uint32_t sector = no_index;
};

DirectedSide partition_of(const Nodes::Node& node) {
  return {spot_of(node.at), spot_of(node.at + node.direction)};
}

/// Checks a subtree, and returns its segs' ends.
std::vector<Spot> check_subtree(const Nodes& tree, std::uint32_t index, double slack) {
  std::vector<Spot> ends;
  if (index >= Nodes::leaf) {
    for (const Nodes::Seg& seg : tree.subsectors[index - Nodes::leaf]) {
      if (seg.from == seg.to) continue;
      ends.insert(ends.end(), {spot_of(tree.vertices[seg.from]), spot_of(tree.vertices[seg.to])});
    }
    return ends;
  }
  const Nodes::Node& node = tree.nodes.at(index);
  for (std::size_t side = 0; side < 2; ++side) {
    const Nodes::Bounds& box = node.bounds[side];
    for (const Spot end : check_subtree(tree, node.children[side], slack)) {
      EXPECT_TRUE(end.x >= box.west && end.x <= box.east && end.y >= box.south &&
                  end.y <= box.north)
          << "node " << index;
      EXPECT_LE(partition_of(node).left_of(end) * (side == 0 ? 1 : -1), slack) << "node " << index;
      ends.push_back(end);
    }
    if (node.children[side] >= Nodes::leaf) continue;
    const auto [right, left] = tree.nodes.at(node.children[side]).bounds;
    EXPECT_EQ(box,
              (Nodes::Bounds{std::max(right.north, left.north), std::min(right.south, left.south),
                             std::min(right.west, left.west), std::max(right.east, left.east)}));
  }
  return ends;
}

}  // namespace

std::uint32_t sector_by_winding(const doom::Level& level, Spot spot) {
  std::map<std::uint32_t, int> windings;
  for (std::uint32_t i = 0; i < 2 * level.linedefs.size(); ++i) {
    const DirectedSide side(level, i / 2, i % 2 != 0);
    if (side.sector == no_index || (side.from.y > spot.y) == (side.to.y > spot.y)) continue;
    const bool falls = side.from.y > spot.y;
    if ((side.left_of(spot) < 0) == falls) windings[side.sector] += falls ? 1 : -1;
  }
  std::erase_if(windings, [](const auto& entry) { return entry.second == 0; });
  return windings.size() == 1 ? windings.begin()->first : no_index;
}

std::uint32_t sector_by_tree(const doom::Level& level, const Nodes& tree, Spot spot) {
  std::uint32_t index = tree.root();
  while (index < Nodes::leaf)
    index =
        tree.nodes.at(index).children[partition_of(tree.nodes[index]).left_of(spot) < 0 ? 0 : 1];
  const Nodes::Seg& first = tree.subsectors[index - Nodes::leaf][0];
  return DirectedSide(level, first.linedef, first.on_back).sector;
}

void expect_convex(const doom::Level& level, const Nodes& tree, double slack) {
  for (std::size_t i = 0; i < tree.subsectors.size(); ++i) {
    const std::span<const Nodes::Seg> segs = tree.subsectors[i];
    ASSERT_TRUE(!segs.empty() && segs[0].linedef != no_index) << "subsector " << i;
    for (const Nodes::Seg& seg : segs) {
      if (seg.linedef == no_index) continue;
      const DirectedSide side(level, seg.linedef, seg.on_back);
      EXPECT_EQ(side.sector, DirectedSide(level, segs[0].linedef, segs[0].on_back).sector)
          << "subsector " << i;
      for (const Nodes::Seg& other : segs) {
        for (const std::uint32_t end : {other.from, other.to})
          EXPECT_LE(side.left_of(spot_of(tree.vertices[end])), slack) << "subsector " << i;
      }
    }
  }
}

void expect_bounded(const Nodes& tree, double slack) {
  ASSERT_EQ(tree.nodes.size() + 1, tree.subsectors.size());
  EXPECT_FALSE(check_subtree(tree, tree.root(), slack).empty());
}

void expect_covered(const doom::Level& level, const Nodes& tree, double slack) {
  std::vector<std::vector<std::pair<double, double>>> spans(2 * level.linedefs.size());
  for (const Nodes::Seg& seg : tree.subsectors.values()) {
    if (seg.linedef == no_index || seg.from == seg.to) continue;
    const DirectedSide side(level, seg.linedef, seg.on_back);
    const Spot from = spot_of(tree.vertices[seg.from]);
    const Spot to = spot_of(tree.vertices[seg.to]);
    EXPECT_LE(std::max(std::abs(side.left_of(from)), std::abs(side.left_of(to))), slack);
    spans[2 * seg.linedef + (seg.on_back ? 1 : 0)].emplace_back(side.along(from), side.along(to));
  }
  for (std::uint32_t i = 0; i < spans.size(); ++i) {
    const DirectedSide side(level, i / 2, i % 2 != 0);
    std::ranges::sort(spans[i]);
    double reached = 0;
    for (const auto& [start, end] : spans[i])
      EXPECT_NEAR(start, std::exchange(reached, end), 1e-9) << "linedef " << i / 2;
    EXPECT_NEAR(reached, side.sector == no_index ? 0 : side.length(), 1e-9) << "linedef " << i / 2;
  }
}

void expect_closed(const doom::Level& level, const Nodes& tree, bool is_sound) {
  for (std::size_t i = 0; i < tree.subsectors.size(); ++i) {
    const std::span<const Nodes::Seg> segs = tree.subsectors[i];
    for (std::size_t j = 0; j < segs.size(); ++j)
      EXPECT_EQ(segs[j].to, segs[(j + 1) % segs.size()].from) << "subsector " << i;
  }
  const std::span<const Nodes::Seg> all = tree.subsectors.values();
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Nodes::Seg& seg = all[i];
    if (seg.partner == no_index) {
      EXPECT_TRUE(!is_sound ||
                  (seg.linedef != no_index && level.linedefs[seg.linedef].back == no_index))
          << "seg " << i;
      continue;
    }
    const Nodes::Seg& partner = all[seg.partner];
    EXPECT_TRUE(partner.partner == i && partner.from == seg.to && partner.to == seg.from &&
                partner.linedef == seg.linedef)
        << "seg " << i;
  }
}

}  // namespace sectorkit::test
