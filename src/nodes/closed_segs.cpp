// A subsector's outline is the frame around the level, clipped by each partition above it and by
// its own walls. Outlines are kept as the lines of their edges, so clipping is exact. Each edge is
// then covered by the subsector's pieces, and by minisegs between those. Last, every stretch is cut
// wherever another on the same line ends, so that the two sides of a line match seg for seg.

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

#include "nodes/limits.hpp"
#include "nodes/node_list.hpp"
#include "nodes/segs.hpp"

namespace sectorkit::nodes {
namespace {

using geometry::Point;

/// With the subsector on the right of `line`, or on its left if reversed.
struct OutlineEdge {
  std::uint32_t line = 0;
  bool is_reversed = false;
};
using Outline = std::vector<OutlineEdge>;  ///< Clockwise. Edge i starts where edge i - 1 meets it.

Crossing corner_of(const Outline& outline, std::size_t edge) {
  return {outline[edge].line, outline[(edge + outline.size() - 1) % outline.size()].line};
}

/// What is left on the inner side of `by`. Nothing, if that has no area.
Outline clipped(const Lines& lines, const Outline& outline, OutlineEdge by) {
  std::vector<int> outside(outline.size());
  for (std::size_t i = 0; i < outline.size(); ++i)
    outside[i] = lines.side_of(by.line, corner_of(outline, i)) * (by.is_reversed ? -1 : 1);
  if (std::ranges::count(outside, 1) == 0) return outline;
  Outline kept;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const int at_end = outside[(i + 1) % outline.size()];
    if (outside[i] < 0 || at_end < 0) kept.push_back(outline[i]);
    if (outside[i] < 0 && at_end >= 0) kept.push_back(by);
  }
  return kept;
}

/// A seg before it is cut to match the other side.
struct Stretch {
  Point from;
  Point to;
  std::uint32_t line = 0;
  std::uint8_t side = no_sides;  ///< None for a miniseg.
};

struct PointHash {
  std::size_t operator()(Point point) const {
    return (static_cast<std::uint64_t>(point.x) * 0x9e3779b97f4a7c15 +
            static_cast<std::uint64_t>(point.y)) *
               0xbf58476d1ce4e5b9 >>
           16;
  }
};

class ClosedSegs {
 public:
  ClosedSegs(const doom::Level& level, const Lines& lines, const SubsectorTree& tree)
      : level_(level),
        lines_(lines),
        tree_(tree),
        nodes_(with_own_vertices(level)),
        stretches_(tree.leaves.size()),
        carriers_(lines.size(), no_index) {}

  doom::Nodes make() && {
    trace_outlines();
    find_stops();
    vertices_.reserve(2 * level_.linedefs.size());
    for (const doom::Linedef& line : level_.linedefs) {
      for (const std::uint32_t end : {line.from, line.to})
        vertices_.try_emplace(nodes_.vertices[end], end);
    }
    std::vector<geometry::Box2> extents(stretches_.size());
    for (std::size_t i = 0; i < stretches_.size(); ++i) {
      add_subsector(stretches_[i]);
      // Lines that overlap cut each other at all their ends.
      check_seg_count(nodes_.subsectors.values().size(), level_.source.where);
      for (const Stretch& stretch : stretches_[i]) extents[i].add(in_units(stretch.from));
    }
    find_partners();
    add_partitions(nodes_, lines_, tree_, extents, /*is_fixed=*/true);
    return std::move(nodes_);
  }

 private:
  void trace_outlines() {
    const std::uint32_t end = size32(lines_);
    std::vector<std::pair<std::uint32_t, Outline>> pending{
        {tree_.root(), {{end - 4}, {end - 3}, {end - 2}, {end - 1}}}};
    while (!pending.empty()) {
      auto [index, outline] = std::move(pending.back());
      pending.pop_back();
      if (index >= PartitionTree::leaf) {
        cover(index - PartitionTree::leaf, std::move(outline));
        continue;
      }
      const PartitionTree::Node& node = tree_.nodes[index];
      for (std::size_t side = 0; side < 2; ++side)
        pending.emplace_back(node.children[side], clipped(lines_, outline, {node.line, side == 1}));
    }
  }

  [[nodiscard]] Stretch stretch_of(const Piece& piece) const {
    const std::size_t first = piece.sides == back ? 1 : 0;
    return {lines_.end_of(piece, first), lines_.end_of(piece, 1 - first), piece.line, piece.sides};
  }

  void cover(std::uint32_t leaf, Outline outline) {
    const std::span<const Piece> pieces = tree_.leaves[leaf];
    std::vector<Stretch>& stretches = stretches_[leaf];
    if (tree_.kinds[leaf] == SubsectorTree::Kind::shoved) {
      const Stretch own = stretch_of(pieces[0]);
      stretches = {own, {own.to, own.from, own.line}};
      return;
    }
    for (const Piece& piece : pieces)
      outline = clipped(lines_, outline, {piece.line, piece.sides == back});
    std::vector<Stretch> walls;
    Point reached = in_range(lines_.rounded(corner_of(outline, 0)));
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const OutlineEdge edge = outline[i];
      walls.clear();
      for (const Piece& piece : pieces) {
        if (carrier_of(piece.line) == carrier_of(edge.line)) walls.push_back(stretch_of(piece));
      }
      const Point way =
          edge.is_reversed ? -lines_.direction(edge.line) : lines_.direction(edge.line);
      std::ranges::sort(walls, {}, [&](const Stretch& wall) {
        return std::tuple(dot(way, wall.from), dot(way, wall.to), wall.line);
      });
      for (const Stretch& wall : walls) {
        if (reached != wall.from) stretches.push_back({reached, wall.from, edge.line});
        stretches.push_back(wall);
        reached = wall.to;
      }
      const Point end = in_range(lines_.rounded(corner_of(outline, (i + 1) % outline.size())));
      if (reached != end) stretches.push_back({std::exchange(reached, end), end, edge.line});
    }
    // The first seg gives the sector.
    std::rotate(stretches.begin(), std::ranges::find_if(stretches, &Stretch::side),
                stretches.end());
  }

  /// Only where a level is open to the void does an outline reach the frame, which may be out of
  /// range.
  static Point in_range(Point point) {
    constexpr std::int64_t most = 0x7fffffff;
    return {std::clamp(point.x, -most - 1, most), std::clamp(point.y, -most - 1, most)};
  }

  /// The same number for all lines that are collinear.
  std::uint32_t carrier_of(std::uint32_t line) {
    if (carriers_[line] != no_index) return carriers_[line];
    Point way = lines_.direction(line);
    const std::int64_t divisor = std::gcd(way.x, way.y) * (points_up(way) ? 1 : -1);
    way = {way.x / divisor, way.y / divisor};
    const auto [known, is_new] =
        carrier_numbers_.try_emplace({way, cross(way, lines_[line].from)}, size32(carrier_ways_));
    if (is_new) carrier_ways_.push_back(way);
    return carriers_[line] = known->second;
  }

  [[nodiscard]] auto order_along(std::uint32_t carrier) const {
    return
        [way = carrier_ways_[carrier]](Point point) { return std::pair(dot(way, point), point); };
  }

  void find_stops() {
    std::vector<std::pair<std::uint32_t, Point>> ends;
    for (const std::vector<Stretch>& stretches : stretches_) {
      for (const Stretch& stretch : stretches) {
        for (const Point end : {stretch.from, stretch.to})
          ends.emplace_back(carrier_of(stretch.line), end);
      }
    }
    stops_ = Lists<Point>(carrier_ways_.size(), ends);
    for (std::uint32_t i = 0; i < stops_.size(); ++i)
      std::ranges::sort(stops_[i], {}, order_along(i));
  }

  std::uint32_t vertex_at(Point point) {
    const auto [known, is_new] = vertices_.try_emplace(point, size32(nodes_.vertices));
    if (is_new) nodes_.vertices.push_back(point);
    return known->second;
  }

  void add_subsector(std::span<const Stretch> stretches) {
    segs_.clear();
    for (const Stretch& stretch : stretches) {
      const std::uint32_t carrier = carrier_of(stretch.line);
      const std::span<const Point> stops = stops_[carrier];
      const auto order = order_along(carrier);
      const std::ptrdiff_t step = order(stretch.from) < order(stretch.to) ? 1 : -1;
      auto stop = std::ranges::lower_bound(stops, order(stretch.from), {}, order);
      doom::Nodes::Seg seg{.to = vertex_at(stretch.from),
                           .linedef = stretch.side == no_sides ? no_index : stretch.line,
                           .on_back = stretch.side == back};
      // Rounding may leave a piece no length. The first must stay all the same.
      if (stretch.from == stretch.to && segs_.empty()) {
        seg.from = seg.to;
        segs_.push_back(seg);
      }
      while (*stop != stretch.to) {
        const Point last = *stop;
        if (*(stop += step) == last) continue;
        seg.from = std::exchange(seg.to, vertex_at(*stop));
        segs_.push_back(seg);
      }
    }
    nodes_.subsectors.push_back(segs_);
  }

  /// Two segs are partners if they run against each other, along one linedef or along none.
  void find_partners() {
    const std::span<doom::Nodes::Seg> segs(nodes_.subsectors[0].data(),
                                           nodes_.subsectors.values().size());
    const auto leaving =
        Lists<std::uint32_t>::gather(nodes_.vertices.size(), [&](const auto& file) {
          for (std::uint32_t i = 0; i < segs.size(); ++i) file(segs[i].from, i);
        });
    for (std::uint32_t i = 0; i < segs.size(); ++i) {
      for (const std::uint32_t j : leaving[segs[i].to]) {
        if (segs[i].partner != no_index) break;
        if (j == i || segs[j].partner != no_index || segs[j].to != segs[i].from ||
            segs[j].linedef != segs[i].linedef)
          continue;
        segs[i].partner = j;
        segs[j].partner = i;
      }
    }
  }

  const doom::Level& level_;
  const Lines& lines_;
  const SubsectorTree& tree_;
  doom::Nodes nodes_;
  std::vector<std::vector<Stretch>> stretches_;  ///< Per leaf.
  std::vector<std::uint32_t> carriers_;          ///< Per line.
  std::map<std::pair<Point, geometry::Wide>, std::uint32_t> carrier_numbers_;
  std::vector<Point> carrier_ways_;
  Lists<Point> stops_;  ///< Per carrier, the ends of its stretches in order.
  std::unordered_map<Point, std::uint32_t, PointHash> vertices_;
  std::vector<doom::Nodes::Seg> segs_;
};

}  // namespace

doom::Nodes closed_nodes(const doom::Level& level, const Lines& lines, const SubsectorTree& tree) {
  return ClosedSegs(level, lines, tree).make();
}

}  // namespace sectorkit::nodes
