// Nodes store lines without ends, and subsectors only their walls. To draw them, a box around the
// level is cut by each partition on the way down, and at a leaf by its one-sided segs.

#include "viewer/session/node_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "geometry/box.hpp"
#include "nodes/build_nodes.hpp"
#include "viewer/session/level_map.hpp"

namespace sectorkit::viewer {
namespace {

using geometry::Vec2;
using Polygon = std::vector<Vec2>;

/// What of a convex polygon lies on the right of a line. `cut` gets the line's crossings.
Polygon right_part(const Polygon& polygon, Vec2 at, Vec2 direction, Polygon* cut = nullptr) {
  Polygon part;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec2 from = polygon[i];
    const Vec2 to = polygon[(i + 1) % polygon.size()];
    const double before = cross(direction, from - at);
    const double after = cross(direction, to - at);
    if (before <= 0) part.push_back(from);
    if ((before <= 0) == (after <= 0)) continue;
    part.push_back(from + (to - from) * (before / (before - after)));
    if (cut != nullptr) cut->push_back(part.back());
  }
  return part;
}

Polygon within(Polygon polygon, const geometry::Box2& box) {
  polygon = right_part(polygon, {box.west, box.south}, {0, 1});
  polygon = right_part(polygon, {box.west, box.south}, {-1, 0});
  polygon = right_part(polygon, {box.east, box.north}, {0, -1});
  return right_part(polygon, {box.east, box.north}, {1, 0});
}

Coordinates rounded(const Polygon& polygon) {
  Coordinates places;
  for (const Vec2 corner : polygon)
    places.insert(places.end(), {std::round(corner.x * 8) / 8, std::round(corner.y * 8) / 8});
  return places;
}

Polygon inside_segs(Polygon space, const doom::Level& level,
                    std::span<const doom::Nodes::Seg> segs) {
  for (const doom::Nodes::Seg& seg : segs) {
    if (seg.linedef == no_index || level.linedefs[seg.linedef].back != no_index) continue;
    // The seg's own ends are rounded.
    const auto [from, to] = level.segment_of(level.linedefs[seg.linedef]);
    space = right_part(space, in_units(from), in_units(to - from));
  }
  return space;
}

Coordinates splits_of(const doom::Level& level, const doom::Nodes& tree) {
  std::set<geometry::Point> splits;
  for (const doom::Nodes::Seg& seg : tree.subsectors.values()) {
    if (seg.linedef == no_index) continue;
    const auto [from, to] = level.segment_of(level.linedefs[seg.linedef]);
    const geometry::Point start = tree.vertices[seg.from];
    if (start != from && start != to) splits.insert(start);
  }
  Coordinates places;
  for (const geometry::Point split : splits) add_coordinates(places, split);
  return places;
}

NodeTree drawing_of(const doom::Level& level, const doom::Nodes& tree) {
  NodeTree drawn{.partitions = Coordinates(4 * tree.nodes.size()),
                 .parents = std::vector<std::int32_t>(tree.nodes.size(), -1),
                 .subsectors = std::vector<Leaf>(tree.subsectors.size()),
                 .splits = splits_of(level, tree)};
  const Numbers sectors = sectors_of_subsectors(level, tree);
  geometry::Box2 all;
  for (const doom::Vertex& vertex : level.vertices) all.add(in_units(vertex.at));

  struct Branch {
    std::uint32_t child = 0;
    std::int32_t parent = -1;
    int depth = 0;
    Polygon space;
  };
  std::vector<Branch> waiting{{.child = tree.root(),
                               .space = {{all.west, all.south},
                                         {all.west, all.north},
                                         {all.east, all.north},
                                         {all.east, all.south}}}};
  std::vector<bool> is_drawn(tree.nodes.size());
  int depth = 0;
  while (!waiting.empty()) {
    const Branch branch = std::move(waiting.back());
    waiting.pop_back();
    depth = std::max(depth, branch.depth);
    if (branch.child >= doom::Nodes::leaf) {
      const std::uint32_t i = branch.child - doom::Nodes::leaf;
      drawn.subsectors[i] = {branch.parent, static_cast<std::int32_t>(sectors[i]),
                             size32(tree.subsectors[i]),
                             rounded(inside_segs(branch.space, level, tree.subsectors[i]))};
      continue;
    }
    // A damaged tree may lead to a node twice.
    if (is_drawn[branch.child]) continue;
    is_drawn[branch.child] = true;
    drawn.parents[branch.child] = branch.parent;
    const doom::Nodes::Node& node = tree.nodes[branch.child];
    const Vec2 at = in_units(node.at);
    const Vec2 direction = in_units(node.direction);
    geometry::Box2 box;
    for (const doom::Nodes::Bounds& bounds : node.bounds)
      box =
          hull(box, {1.0 * bounds.west, 1.0 * bounds.south, 1.0 * bounds.east, 1.0 * bounds.north});
    Polygon cut;
    right_part(within(branch.space, box.grown(1)), at, direction, &cut);
    if (cut.size() == 2)
      std::ranges::copy(rounded(cut), &drawn.partitions[4 * std::size_t{branch.child}]);
    for (const int side : {0, 1}) {
      waiting.push_back({node.children[side], static_cast<std::int32_t>(branch.child),
                         branch.depth + 1,
                         right_part(branch.space, at, side == 0 ? direction : -direction)});
    }
  }
  drawn.sentences = {fmt::format(
      "{}, {}, {} and {}. The tree is {} deep.", counted(tree.nodes.size(), "node"),
      counted(tree.subsectors.size(), "subsector"), counted(tree.subsectors.values().size(), "seg"),
      counted(count_splits(level, tree), "split"), depth)};
  return drawn;
}

}  // namespace

NodeTree node_tree_of(const doom::Level& level, const Progress& progress) {
  const doom::StoredNodes stored = doom::read_nodes(level);
  if (!stored.trees.empty()) return drawing_of(level, stored.trees[0]);
  NodeTree drawn =
      drawing_of(level, nodes::build_nodes(level, doom::builder_effects(level), {}, progress).tree);
  drawn.sentences.push_back(
      fmt::format("The level {}, so these are the ones that build would make.",
                  stored.has_stale ? "has nodes that do not fit its lines" : "has no nodes"));
  return drawn;
}

}  // namespace sectorkit::viewer
