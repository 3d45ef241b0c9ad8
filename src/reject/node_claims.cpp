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

/// Takes linedefs down the tree, many at a time, since one alone waits for memory at every node.
class Descent {
 public:
  explicit Descent(std::span<const Partition> partitions) : partitions_(partitions) {}

  void add(std::uint32_t linedef, geometry::Segment s) {
    stretches_.push_back(
        {{to_units(s.from.x), to_units(s.from.y)}, {to_units(s.to.x), to_units(s.to.y)}, linedef});
  }

  /// Calls `visit(linedef, subsector)` where the one runs through the other, less its margin.
  template <class Visit>
  void run(std::uint32_t root, Visit visit) {
    // Each batch's stretches reach from its start to the next one's.
    std::vector<std::pair<std::uint32_t, std::size_t>> batches{{root, 0}};
    while (!batches.empty()) {
      const auto [child, start] = batches.back();
      batches.pop_back();
      if (child >= Nodes::leaf) {
        for (std::size_t i = start; i < stretches_.size(); ++i)
          visit(stretches_[i].linedef, child - Nodes::leaf);
        stretches_.resize(start);
        continue;
      }
      const Partition& partition = partitions_[child];
      const std::size_t middle = split(partition, start);
      if (middle != start) batches.emplace_back(partition.children[0], start);
      if (middle != stretches_.size()) batches.emplace_back(partition.children[1], middle);
    }
  }

 private:
  struct Stretch {
    Place from;
    Place to;
    std::uint32_t linedef;
  };

  /// Replaces the stretches from `start` on by their parts on the right, and then those on the
  /// left. Returns where the latter start.
  std::size_t split(Partition partition, std::size_t start) {
    lefts_.resize(std::max(lefts_.size(), stretches_.size() - start));
    Stretch* right = &stretches_[start];
    Stretch* left = lefts_.data();
    for (const Stretch whole : std::span(stretches_).subspan(start)) {
      const double a = partition.distance(whole.from);
      const double b = partition.distance(whole.to);
      const double least = std::min(a, b);
      const double most = std::max(a, b);
      const bool goes_right = most > sliver_margin;
      const bool goes_left = least < -sliver_margin;
      *right = *left = whole;
      if ((goes_right & (least < sliver_margin)) | (goes_left & (most > -sliver_margin))) {
        const auto cut = [&](double limit) {
          const double t = (a - limit) / (a - b);
          return Place{whole.from.x + t * (whole.to.x - whole.from.x),
                       whole.from.y + t * (whole.to.y - whole.from.y)};
        };
        if (goes_right) (a < b ? right->from : right->to) = cut(sliver_margin);
        if (goes_left) (a < b ? left->to : left->from) = cut(-sliver_margin);
      }
      right += static_cast<int>(goes_right);
      left += static_cast<int>(goes_left);
    }
    const auto middle = static_cast<std::size_t>(right - stretches_.data());
    stretches_.resize(middle);
    stretches_.insert(stretches_.end(), lefts_.data(), left);
    return middle;
  }

  std::span<const Partition> partitions_;
  std::vector<Stretch> stretches_;
  std::vector<Stretch> lefts_;
};

}  // namespace

std::vector<sight::Claim> find_node_claims(const doom::Level& level, const Nodes& tree) {
  std::vector<sight::Claim> claims;
  const std::vector<std::uint32_t> sectors = assign_subsectors(level, tree, claims);
  const std::vector<Partition> partitions = partitions_of(tree);
  std::mutex mutex;
  parallel_for_ranges(level.linedefs.size(), 4096, [&](std::size_t first, std::size_t last) {
    Descent descent(partitions);
    for (auto linedef = static_cast<std::uint32_t>(first); linedef < last; ++linedef) {
      descent.add(linedef, level.segment_of(level.linedefs[linedef]));
    }
    descent.run(tree.root(), [&](std::uint32_t linedef, std::uint32_t subsector) {
      for (const bool on_back : {false, true}) {
        const std::uint32_t own = sector_of(level, linedef, on_back);
        if (own == no_index || own == sectors[subsector]) continue;
        const std::lock_guard lock(mutex);
        claims.push_back({linedef, on_back, sectors[subsector]});
      }
    });
  });
  return claims;
}

}  // namespace sectorkit::reject
