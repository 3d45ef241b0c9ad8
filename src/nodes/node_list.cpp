#include "nodes/node_list.hpp"

#include <algorithm>
#include <numeric>

namespace sectorkit::nodes {
namespace {

doom::Nodes::Bounds bounds_of(const geometry::Box2& box) {
  const auto stored = [](double value) {
    return static_cast<std::int16_t>(std::clamp(value, -32768.0, 32767.0));
  };
  return {stored(std::ceil(box.north)), stored(std::floor(box.south)), stored(std::floor(box.west)),
          stored(std::ceil(box.east))};
}

/// The original engine rounds a point's distance from a partition to a map unit over the length of
/// its direction, so a short one is multiplied. A linedef can also be longer than the formats' 16
/// bits. It is shortened exactly where that can be.
geometry::Point storable(geometry::Point direction, std::int64_t step) {
  if (fits_node(direction)) {
    const std::int64_t size = std::max(std::abs(direction.x), std::abs(direction.y));
    const std::int64_t times = std::max<std::int64_t>(1, 1024 * geometry::unit / size);
    return {direction.x * times, direction.y * times};
  }
  const geometry::Point steps{direction.x / step, direction.y / step};
  const std::int64_t divisor = std::gcd(steps.x, steps.y);
  const std::int64_t shrink = std::max<std::int64_t>(divisor, 2);
  // Half of what is left, so that the direction keeps its precision.
  const std::int64_t regrow = std::max<std::int64_t>(divisor / 2, 1) * step;
  return {steps.x / shrink * regrow, steps.y / shrink * regrow};
}

}  // namespace

bool fits_node(geometry::Point direction) {
  return std::max(std::abs(direction.x), std::abs(direction.y)) < 0x8000 * geometry::unit;
}

doom::Nodes with_own_vertices(const doom::Level& level) {
  doom::Nodes nodes;
  for (const doom::Linedef& line : level.linedefs)
    nodes.own_vertices = std::max({nodes.own_vertices, line.from + 1, line.to + 1});
  if (level.format == doom::Format::udmf) nodes.own_vertices = size32(level.vertices);
  nodes.vertices.reserve(nodes.own_vertices + level.linedefs.size() / 4);
  for (std::uint32_t i = 0; i < nodes.own_vertices; ++i)
    nodes.vertices.push_back(level.vertices[i].at);
  return nodes;
}

void add_partitions(doom::Nodes& nodes, const Lines& lines, const PartitionTree& tree,
                    std::span<const geometry::Box2> extents, bool is_fixed) {
  static_assert(PartitionTree::leaf == doom::Nodes::leaf);
  // Engines start from the last node, so the order is turned round.
  const std::uint32_t count = size32(tree.nodes);
  std::vector<geometry::Box2> boxes(count);
  nodes.nodes.reserve(count);
  for (std::uint32_t i = count; i-- > 0;) {
    const std::uint32_t line = tree.nodes[i].line;
    doom::Nodes::Node node{lines[line].from,
                           storable(lines.direction(line), is_fixed ? 1 : geometry::unit)};
    for (std::size_t side = 0; side < 2; ++side) {
      const std::uint32_t child = tree.nodes[i].children[side];
      const bool is_leaf = child >= PartitionTree::leaf;
      const geometry::Box2 box = is_leaf ? extents[child - PartitionTree::leaf] : boxes[child];
      node.children[side] = is_leaf ? child : count - 1 - child;
      node.bounds[side] = bounds_of(box);
      boxes[i] = hull(boxes[i], box);
    }
    nodes.nodes.push_back(node);
  }
}

}  // namespace sectorkit::nodes
