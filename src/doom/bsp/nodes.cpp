#include "doom/bsp/nodes.hpp"

#include <algorithm>
#include <cmath>

#include "archive/wad/inflate.hpp"
#include "doom/bsp/fixed_point.hpp"
#include "doom/bsp/node_formats.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

/// 0 for right and 1 for left. Mappers put things right on lines, so ties fall as in an engine.
int side_of_node(const Nodes::Node& node, geometry::Point point) {
  const geometry::Point along = node.direction;
  // Only the engines that read fractions have them in mind.
  if (along.x % geometry::unit != 0 || along.y % geometry::unit != 0)
    return cross(along, point - node.at) >= 0 ? 1 : 0;
  // For a node, but not for a linedef, engines first go by the signs.
  if (point == node.at && along.x < 0 && along.y > 0) return 0;
  return is_behind(point, {node.at, node.at + along}) ? 1 : 0;
}

/// Enough for `max_records` linedefs.
constexpr std::uint64_t max_unpacked_size = std::uint64_t{256} << 20;

/// Whether the children form a tree, so that every descent ends.
bool is_tree(const Nodes& tree) {
  std::vector<bool> has_parent(tree.nodes.size());
  for (const Nodes::Node& node : tree.nodes) {
    for (const std::uint32_t child : node.children) {
      if (child >= Nodes::leaf) {
        if (child - Nodes::leaf >= tree.subsectors.size()) return false;
      } else {
        if (child >= tree.root() || has_parent[child]) return false;
        has_parent[child] = true;
      }
    }
  }
  return tree.subsectors.size() != 0;
}

/// Whether a seg starts on its linedef, give or take the rounding of repeated splits.
bool fits(const Level& level, const Nodes::Seg& seg, geometry::Point start) {
  if (seg.linedef == no_index) return true;
  if (seg.linedef >= level.linedefs.size()) return false;
  const auto [from, to] = level.segment_of(level.linedefs[seg.linedef]);
  if (start == (seg.on_back ? to : from)) return true;
  constexpr std::int64_t slack = 16 * geometry::unit;
  const auto is_between = [](std::int64_t a, std::int64_t b, std::int64_t value) {
    return value >= std::min(a, b) - slack && value <= std::max(a, b) + slack;
  };
  const geometry::Point along = to - from;
  const geometry::Wide limit = geometry::Wide{slack} * (std::abs(along.x) + std::abs(along.y));
  const geometry::Wide offset = cross(along, start - from);
  return is_between(from.x, to.x, start.x) && is_between(from.y, to.y, start.y) &&
         -limit <= offset && offset <= limit;
}

template <class Read>
void add_tree(const Level& level, StoredNodes& stored, Read read) {
  try {
    Nodes tree = read();
    if (is_tree(tree) && std::ranges::all_of(tree.subsectors.values(), [&](const Nodes::Seg& seg) {
          return fits(level, seg, tree.vertices[seg.from]);
        })) {
      return stored.trees.push_back(std::move(tree));
    }
  } catch (const InputError&) {
    // Editors that build no nodes keep the old ones, which can look like any damage.
  }
  stored.has_stale = true;
}

/// Returns false if the lump has no signature of extended nodes.
bool add_extended_tree(const Level& level, std::string_view name, StoredNodes& stored) {
  const Blob lump = level.source.data(name);
  if (!lump.text().starts_with('X') && !lump.text().starts_with('Z')) return false;
  const std::string_view format = lump.text().substr(1, 3);
  if (format != "NOD" && format != "GLN" && format != "GL2" && format != "GL3") return false;
  Blob data = lump.slice(4, lump.size() - 4);
  if (lump.text().starts_with('Z')) {
    data = archive::inflate(data, level.source.where + ", " + std::string(name), max_unpacked_size);
  }
  add_tree(level, stored, [&] { return read_extended_nodes(level, format, data); });
  return true;
}

}  // namespace

std::uint32_t Nodes::subsector_at(geometry::Point point) const {
  std::uint32_t child = root();
  while (child < leaf) {
    const Node& node = nodes[child];
    child = node.children[side_of_node(node, point)];
  }
  return child - leaf;
}

std::uint32_t sector_of(const Level& level, const Nodes::Seg& seg) {
  if (seg.linedef == no_index) return no_index;
  const Linedef& line = level.linedefs[seg.linedef];
  return level.sector_of(seg.on_back ? line.back : line.front);
}

std::size_t count_splits(const Level& level, const Nodes& tree) {
  std::vector<bool> has_seg(2 * level.linedefs.size());
  std::size_t splits = 0;
  for (const Nodes::Seg& seg : tree.subsectors.values()) {
    if (seg.linedef == no_index) continue;
    const std::size_t side = 2 * std::size_t{seg.linedef} + (seg.on_back ? 1 : 0);
    splits += has_seg[side] ? 1 : 0;
    has_seg[side] = true;
  }
  return splits;
}

std::vector<std::uint32_t> sectors_of_subsectors(const Level& level, const Nodes& tree) {
  std::vector<std::uint32_t> sectors(tree.subsectors.size(), no_index);
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    for (const Nodes::Seg& seg : tree.subsectors[i]) {
      sectors[i] = sector_of(level, seg);
      if (sectors[i] != no_index) break;
    }
  }
  return sectors;
}

StoredNodes read_nodes(const Level& level) {
  StoredNodes stored;
  bool is_extended = false;
  for (const std::string_view name : {"NODES", "SSECTORS", "ZNODES"}) {
    is_extended |= add_extended_tree(level, name, stored);
  }
  if (!is_extended && !level.source.data("SSECTORS").empty()) {
    add_tree(level, stored, [&] { return read_classic_nodes(level); });
  }
  if (!level.source.data("GL_SSECT").empty())
    add_tree(level, stored, [&] { return read_gl_nodes(level); });
  return stored;
}

}  // namespace sectorkit::doom
