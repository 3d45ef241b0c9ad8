#include "reject/node_claims.hpp"

#include <cmath>
#include <mutex>

#include "base/parallel.hpp"

namespace sectorkit::reject {
namespace {

using doom::Nodes;
using geometry::to_units;

/// How far inside a subsector a line must be to count, in map units. Rounding in the nodes leaves
/// slivers along most slanted lines, and one under twice this deep has no such inside.
constexpr double sliver_margin = 2;

struct Place {
  double x;
  double y;
};

/// A node, as the signed distance to the right of its line.
struct Partition {
  double normal_x;
  double normal_y;
  double offset;
  std::array<std::uint32_t, 2> children;

  [[nodiscard]] double distance(Place p) const { return normal_x * p.x + normal_y * p.y - offset; }
};

std::vector<Partition> partitions_of(const Nodes& tree) {
  std::vector<Partition> partitions;
  partitions.reserve(tree.nodes.size());
  for (const Nodes::Node& node : tree.nodes) {
    const double dx = to_units(node.direction.x);
    const double dy = to_units(node.direction.y);
    const double length = std::sqrt(dx * dx + dy * dy);
    if (length == 0) {
      // Engines put every point on the right of such a line.
      partitions.push_back({0, 0, -2 * sliver_margin, node.children});
    } else {
      const double offset = (dy * to_units(node.at.x) - dx * to_units(node.at.y)) / length;
      partitions.push_back({dy / length, -dx / length, offset, node.children});
    }
  }
  return partitions;
}

std::uint32_t sector_of(const doom::Level& level, std::uint32_t linedef, bool on_back) {
  const doom::Linedef& line = level.linedefs[linedef];
  return level.sector_of(on_back ? line.back : line.front);
}

/// A subsector's sector is that of its first seg with a sidedef. Its other segs may disagree.
std::vector<std::uint32_t> assign_subsectors(const doom::Level& level, const Nodes& tree,
                                             std::vector<sight::Claim>& claims) {
  std::vector<std::uint32_t> sectors(tree.subsectors.size(), no_index);
  for (std::size_t i = 0; i < sectors.size(); ++i) {
    for (const Nodes::Seg& seg : tree.subsectors[i]) {
      const std::uint32_t own =
          seg.linedef == no_index ? no_index : sector_of(level, seg.linedef, seg.on_back);
      if (sectors[i] == no_index) sectors[i] = own;
      if (own != no_index && own != sectors[i])
        claims.push_back({seg.linedef, seg.on_back, sectors[i]});
    }
  }
  return sectors;
}

struct Stretch {
  Place from;
  Place to;
  std::uint32_t child;
};

/// Calls `visit(subsector)` for each one whose inside, less the margin, the stretch runs through.
template <class Visit>
void descend(std::span<const Partition> partitions, std::vector<Stretch>& stack, Visit visit) {
  while (!stack.empty()) {
    auto [from, to, child] = stack.back();
    stack.pop_back();
    while (child < Nodes::leaf) {
      const Partition& partition = partitions[child];
      const double a = partition.distance(from);
      const double b = partition.distance(to);
      if (a * b <= 0 || std::min(std::abs(a), std::abs(b)) <= sliver_margin) {
        for (const int side : {0, 1}) {
          const double limit = side == 0 ? sliver_margin : -sliver_margin;
          const bool keeps_from = (a - limit) * limit > 0;
          const bool keeps_to = (b - limit) * limit > 0;
          if (!keeps_from && !keeps_to) continue;
          const double t = keeps_from == keeps_to ? 0 : (a - limit) / (a - b);
          const Place cut{from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)};
          stack.push_back({keeps_from ? from : cut, keeps_to ? to : cut, partition.children[side]});
        }
        break;
      }
      child = partition.children[a < 0 ? 1 : 0];
    }
    if (child >= Nodes::leaf) visit(child - Nodes::leaf);
  }
}

}  // namespace

std::vector<sight::Claim> find_node_claims(const doom::Level& level, const Nodes& tree) {
  std::vector<sight::Claim> claims;
  const std::vector<std::uint32_t> sectors = assign_subsectors(level, tree, claims);
  const std::vector<Partition> partitions = partitions_of(tree);
  std::mutex mutex;
  parallel_for_ranges(level.linedefs.size(), 1024, [&](std::size_t first, std::size_t last) {
    std::vector<Stretch> stack;
    for (auto linedef = static_cast<std::uint32_t>(first); linedef < last; ++linedef) {
      const auto [from, to] = level.segment_of(level.linedefs[linedef]);
      stack.push_back(
          {{to_units(from.x), to_units(from.y)}, {to_units(to.x), to_units(to.y)}, tree.root()});
      descend(partitions, stack, [&](std::uint32_t subsector) {
        for (const bool on_back : {false, true}) {
          const std::uint32_t own = sector_of(level, linedef, on_back);
          if (own == no_index || own == sectors[subsector]) continue;
          const std::lock_guard lock(mutex);
          claims.push_back({linedef, on_back, sectors[subsector]});
        }
      });
    }
  });
  return claims;
}

}  // namespace sectorkit::reject
