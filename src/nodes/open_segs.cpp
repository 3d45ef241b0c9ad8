#include <algorithm>
#include <map>
#include <numbers>

#include "nodes/node_list.hpp"
#include "nodes/segs.hpp"

namespace sectorkit::nodes {
namespace {

class OpenSegs {
 public:
  OpenSegs(const doom::Level& level, const Lines& lines,
           std::span<const doom::BuilderEffect> effects, bool is_classic)
      : level_(level),
        lines_(lines),
        effects_(effects),
        is_classic_(is_classic),
        nodes_(with_own_vertices(level)) {}

  doom::Nodes make(const SubsectorTree& tree) && {
    std::vector<geometry::Box2> extents(tree.leaves.size());
    std::vector<doom::Nodes::Seg> segs;
    nodes_.subsectors.reserve(tree.leaves.values().size());
    for (std::size_t i = 0; i < extents.size(); ++i) {
      const bool borrows = tree.kinds[i] == SubsectorTree::Kind::borrowing;
      segs.clear();
      for (const Piece& piece : tree.leaves[i].subspan(borrows ? 1 : 0)) {
        const doom::Nodes::Seg seg = seg_of(piece);
        for (const std::uint32_t end : {seg.from, seg.to})
          extents[i].add(in_units(nodes_.vertices[end]));
        if (!borrows && seg.from != seg.to) segs.push_back(seg);
      }
      // A subsector needs a seg for its sector. One without length is never drawn.
      if (segs.empty()) {
        segs.push_back(seg_of(tree.leaves[i][0]));
        segs[0].to = segs[0].from;
      }
      nodes_.subsectors.push_back(segs);
    }
    add_partitions(nodes_, lines_, tree, extents, /*is_fixed=*/false);
    return std::move(nodes_);
  }

 private:
  /// Ports move a split's vertex onto its linedef, and polyobjects move theirs, so two linedefs
  /// never share one.
  std::uint32_t vertex_of(const Piece& piece, std::size_t end) {
    const doom::Linedef& line = level_.linedefs[piece.line];
    const geometry::Point point = lines_.end_of(piece, end, is_classic_ ? geometry::unit : 1);
    if (point == lines_[piece.line].from) return line.from;
    if (point == lines_[piece.line].to) return line.to;
    const auto [known, is_new] = splits_.try_emplace({piece.line, point}, size32(nodes_.vertices));
    if (is_new) nodes_.vertices.push_back(point);
    return known->second;
  }

  doom::Nodes::Seg seg_of(const Piece& piece) {
    const bool on_back = piece.sides == back;
    doom::Nodes::Seg seg{vertex_of(piece, on_back ? 1 : 0), vertex_of(piece, on_back ? 0 : 1),
                         piece.line, on_back};
    if (!is_classic_) return seg;
    const geometry::Segment& line = lines_[piece.line];
    const geometry::Point start = on_back ? line.to : line.from;
    seg.angle = angle_of(piece.line, on_back ? line.from - line.to : line.to - line.from);
    if (nodes_.vertices[seg.from] != start) {
      const geometry::Vec2 way = in_units(nodes_.vertices[seg.from] - start);
      seg.offset = static_cast<std::int16_t>(std::lround(std::sqrt(dot(way, way))));
    }
    return seg;
  }

  /// That of the whole linedef, so that a rounded split does not bend a wall. No angle between
  /// whole coordinates is so near a tie that the C libraries' last bits could matter.
  [[nodiscard]] std::uint16_t angle_of(std::uint32_t linedef, geometry::Point way) const {
    const geometry::Vec2 along = in_units(way);
    const auto own = static_cast<std::uint16_t>(
        std::lround(std::atan2(along.y, along.x) * 32768 / std::numbers::pi));
    const auto effect =
        std::ranges::lower_bound(effects_, linedef, {}, &doom::BuilderEffect::linedef);
    if (effect == effects_.end() || effect->linedef != linedef || !effect->angle) return own;
    return static_cast<std::uint16_t>(*effect->angle + (effect->is_angle_added ? own : 0));
  }

  const doom::Level& level_;
  const Lines& lines_;
  std::span<const doom::BuilderEffect> effects_;
  bool is_classic_;
  doom::Nodes nodes_;
  std::map<std::pair<std::uint32_t, geometry::Point>, std::uint32_t> splits_;
};

}  // namespace

doom::Nodes open_nodes(const doom::Level& level, const Lines& lines, const SubsectorTree& tree,
                       std::span<const doom::BuilderEffect> effects, bool is_classic) {
  return OpenSegs(level, lines, effects, is_classic).make(tree);
}

}  // namespace sectorkit::nodes
