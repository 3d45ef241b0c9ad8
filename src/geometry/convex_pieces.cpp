// Hertel and Mehlhorn's method: triangulate the faces, and then remove each diagonal whose removal
// leaves a convex piece. A diagonal also stays if the piece would get too many corners, or a
// straight side with two marks.

#include "geometry/convex_pieces.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "geometry/triangulation.hpp"

namespace sectorkit::geometry {
namespace {

/// Starts from triangles, whose sides it links clockwise, and takes out cuts between them.
class Merger {
 public:
  Merger(const Arrangement& arrangement, std::span<const std::uint32_t> labels,
         std::span<const std::uint32_t> marks)
      : arrangement_(arrangement), marks_(marks) {
    link_triangles(labels);
    spread_labels();
  }

  ConvexPieces merge() && {
    DisjointSets pieces(labels_.size());
    std::vector<int> corners(labels_.size(), 3);
    for (const std::uint32_t cut : cuts_in_order()) {
      const std::uint32_t other = sides_[cut].across;
      const Joint start = joint(sides_[cut].previous, sides_[other].next);
      if (start == Joint::forbidden) continue;
      const Joint end = joint(sides_[other].previous, sides_[cut].next);
      if (end == Joint::forbidden) continue;
      const int count = corners[pieces.find(cut / 3)] + corners[pieces.find(other / 3)] - 4 +
                        static_cast<int>(start == Joint::corner) +
                        static_cast<int>(end == Joint::corner);
      if (count > max_piece_corners || count < 3) continue;
      pieces.join(cut / 3, other / 3);
      corners[pieces.find(cut / 3)] = count;
      link(sides_[cut].previous, sides_[other].next);
      link(sides_[other].previous, sides_[cut].next);
      sides_[cut].taken = sides_[other].taken = true;
    }
    return outlines();
  }

 private:
  struct Side {
    PieceCorner start;
    std::uint32_t next = 0;
    std::uint32_t previous = 0;
    std::uint32_t across = no_index;  ///< The same cut from its other side.
    bool taken = false;
  };
  enum class Joint { corner, straight, forbidden };

  void link_triangles(std::span<const std::uint32_t> labels) {
    std::vector<std::uint32_t> point_of(arrangement_.vertices.size(), no_index);
    std::vector<std::uint32_t> vertex_of;
    std::vector<Point> points;
    const auto start_of = [&](std::uint32_t half) {
      const std::uint32_t vertex = arrangement_.origins[half];
      if (point_of[vertex] == no_index) {
        point_of[vertex] = size32(points);
        points.push_back(arrangement_.vertices[vertex]);
        vertex_of.push_back(vertex);
      }
      return point_of[vertex];
    };
    std::vector<std::array<std::uint32_t, 2>> borders;
    std::vector<std::uint32_t> halves;
    for (std::uint32_t half = 0; half < arrangement_.faces.size(); half += 2) {
      if (labels[arrangement_.faces[half]] == labels[arrangement_.faces[half + 1]]) continue;
      borders.push_back({start_of(half), start_of(half + 1)});
      halves.push_back(half);
    }
    if (borders.empty()) return;

    const std::vector<Triangle> triangles = triangulate(points, borders);
    sides_.resize(3 * triangles.size());
    labels_.assign(triangles.size(), no_index);
    for (std::uint32_t t = 0; t < triangles.size(); ++t) {
      const Triangle& triangle = triangles[t];
      for (std::uint32_t i = 0; i < 3; ++i) {
        Side& side = sides_[3 * t + i];
        side.start.vertex = vertex_of[triangle.corners[(i + 2) % 3]];
        link(3 * t + i, 3 * t + (i + 2) % 3);
        if (triangle.constraints[i] != no_index) {
          const std::uint32_t half = halves[triangle.constraints[i]];
          side.start.half = arrangement_.origins[half] == side.start.vertex ? half : half + 1;
          labels_[t] = labels[arrangement_.faces[side.start.half]];
        } else if (const std::uint32_t other = triangle.neighbours[i]; other != no_index) {
          const auto& back = triangles[other].neighbours;
          side.across = 3 * other + (back[0] == t ? 0 : back[1] == t ? 1 : 2);
        }
      }
    }
  }

  void spread_labels() {
    std::vector<std::uint32_t> pending;
    for (std::uint32_t t = 0; t < labels_.size(); ++t) {
      if (labels_[t] != no_index) pending.push_back(t);
    }
    while (!pending.empty()) {
      const std::uint32_t t = pending.back();
      pending.pop_back();
      for (std::uint32_t side = 3 * t; side < 3 * t + 3; ++side) {
        const std::uint32_t across = sides_[side].across;
        if (across == no_index || labels_[across / 3] != no_index) continue;
        labels_[across / 3] = labels_[t];
        pending.push_back(across / 3);
      }
    }
  }

  /// Whether a cut starts at a reflex corner of its label's area, and is all that this one needs.
  [[nodiscard]] bool mends_corner(std::uint32_t cut) const {
    constexpr int most_turns = 12;
    std::uint32_t in = sides_[cut].previous;
    std::uint32_t out = sides_[sides_[cut].across].next;
    for (int turn = 0; turn < most_turns; ++turn) {
      if (sides_[in].across != no_index) {
        in = sides_[sides_[in].across].previous;
      } else if (sides_[out].across != no_index) {
        out = sides_[sides_[out].across].next;
      } else {
        return joint(in, out) == Joint::forbidden && side_of(from(in), from(cut), to(cut)) <= 0 &&
               side_of(to(cut), from(cut), to(out)) <= 0;
      }
    }
    return false;
  }

  /// The cuts that mend fewest corners go first. Among equals, slanted and long ones do, which
  /// leaves short cuts along the axes. Those give compilers few new planes.
  [[nodiscard]] std::vector<std::uint32_t> cuts_in_order() const {
    std::vector<std::pair<std::int64_t, std::uint32_t>> ranked;
    for (std::uint32_t side = 0; side < sides_.size(); ++side) {
      const std::uint32_t across = sides_[side].across;
      if (across == no_index || across < side || labels_[side / 3] == no_index) continue;
      const Point way = from(across) - from(side);
      const std::int64_t slant = way.x != 0 && way.y != 0 ? 4 * max_coordinate : 0;
      const int mended =
          static_cast<int>(mends_corner(side)) + static_cast<int>(mends_corner(across));
      ranked.emplace_back(16 * max_coordinate * mended - slant - std::abs(way.x) - std::abs(way.y),
                          side);
    }
    std::ranges::sort(ranked);
    std::vector<std::uint32_t> cuts(ranked.size());
    std::ranges::transform(ranked, cuts.begin(), [](const auto& entry) { return entry.second; });
    return cuts;
  }

  /// What it would be if side `out` followed side `in`.
  [[nodiscard]] Joint joint(std::uint32_t in, std::uint32_t out) const {
    if (!is_straight(from(in), from(out), to(out))) {
      return side_of(from(in), from(out), to(out)) < 0 ? Joint::corner : Joint::forbidden;
    }
    if (marks_.empty()) return Joint::straight;
    while (mark(in) == no_index && starts_straight(in)) in = sides_[in].previous;
    while (mark(out) == no_index && starts_straight(sides_[out].next)) out = sides_[out].next;
    const bool agree = mark(in) == mark(out) || mark(in) == no_index || mark(out) == no_index;
    return agree ? Joint::straight : Joint::forbidden;
  }

  ConvexPieces outlines() {
    ConvexPieces pieces;
    std::vector<PieceCorner> outline;
    for (std::uint32_t first = 0; first < sides_.size(); ++first) {
      if (sides_[first].taken || labels_[first / 3] == no_index) continue;
      outline.clear();
      for (std::uint32_t side = first; !sides_[side].taken; side = sides_[side].next) {
        outline.push_back(sides_[side].start);
        sides_[side].taken = true;
      }
      pieces.labels.push_back(labels_[first / 3]);
      pieces.outlines.push_back(outline);
    }
    return pieces;
  }

  void link(std::uint32_t side, std::uint32_t next) {
    sides_[side].next = next;
    sides_[next].previous = side;
  }
  [[nodiscard]] Point from(std::uint32_t side) const {
    return arrangement_.vertices[sides_[side].start.vertex];
  }
  [[nodiscard]] Point to(std::uint32_t side) const { return from(sides_[side].next); }
  [[nodiscard]] bool starts_straight(std::uint32_t side) const {
    return is_straight(from(sides_[side].previous), from(side), to(side));
  }
  [[nodiscard]] std::uint32_t mark(std::uint32_t side) const {
    const std::uint32_t half = sides_[side].start.half;
    return half == no_index ? no_index : marks_[half];
  }

  const Arrangement& arrangement_;
  std::span<const std::uint32_t> marks_;
  std::vector<Side> sides_;
  std::vector<std::uint32_t> labels_;  ///< Per triangle.
};

}  // namespace

bool is_straight(Point a, Point b, Point c) {
  const Wide area = cross(b - a, c - a);
  const Wide slack = 2 * std::max(std::abs(c.x - a.x), std::abs(c.y - a.y));
  return area <= slack && area >= -slack && dot(b - a, c - b) > 0;
}

ConvexPieces convex_pieces(const Arrangement& arrangement, std::span<const std::uint32_t> labels,
                           std::span<const std::uint32_t> marks) {
  return Merger(arrangement, labels, marks).merge();
}

}  // namespace sectorkit::geometry
