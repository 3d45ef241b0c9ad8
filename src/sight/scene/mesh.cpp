// Triangulates the walls and gates, after joining walls that run straight on. Borders between areas
// are left out, so that open space has few, large triangles. A point is located by walking to it
// from a triangle that is known.

#include "sight/scene/mesh.hpp"

#include <algorithm>
#include <cassert>

#include "geometry/triangulation.hpp"

namespace sectorkit::sight {
namespace {

using geometry::Point;

/// The walls and gates as the triangulation takes them.
struct Skeleton {
  std::vector<Point> points;
  std::vector<std::uint32_t> vertices;  ///< Per point.
  std::vector<std::array<std::uint32_t, 2>> constraints;
  std::vector<std::uint32_t> halves;  ///< Per constraint, its first half-edge.
};

/// The wall that goes straight on from `half`, where no other wall or gate meets it.
std::uint32_t continuation(const Layout& layout, EdgeKind least, std::uint32_t half) {
  if (layout.kind(half) != EdgeKind::wall) return no_index;
  const std::uint32_t back = Layout::twin(half);
  std::uint32_t onward = no_index;
  for (const std::uint32_t other : layout.outgoing[layout.origins[back]]) {
    if (other == back || layout.kind(other) < least) continue;
    if (onward != no_index || layout.kind(other) != EdgeKind::wall) return no_index;
    onward = other;
  }
  const bool is_straight =
      onward != no_index && cross(layout.direction(half), layout.direction(onward)) == 0;
  return is_straight ? onward : no_index;
}

/// Joins walls in a straight row, since each corner of the mesh splits the wedges that meet it.
Skeleton skeleton_of(const Layout& layout, EdgeKind least) {
  Skeleton skeleton;
  std::vector<std::uint32_t> point_of(layout.vertices.size(), no_index);
  const auto point = [&](std::uint32_t vertex) {
    if (point_of[vertex] == no_index) {
      point_of[vertex] = size32(skeleton.points);
      skeleton.points.push_back(layout.vertices[vertex]);
      skeleton.vertices.push_back(vertex);
    }
    return point_of[vertex];
  };
  for (std::uint32_t edge = 0; edge < layout.kinds.size(); ++edge) {
    if (layout.kinds[edge] < least) continue;
    const std::uint32_t first = 2 * edge + (points_up(layout.direction(2 * edge)) ? 0 : 1);
    if (continuation(layout, least, Layout::twin(first)) != no_index) continue;
    std::uint32_t last = first;
    for (std::uint32_t half = first; half != no_index; half = continuation(layout, least, half))
      last = half;
    skeleton.constraints.push_back(
        {point(layout.origins[first]), point(layout.origins[Layout::twin(last)])});
    skeleton.halves.push_back(first);
  }

  Point low = layout.vertices.empty() ? Point{} : layout.vertices.front();
  Point high = low;
  for (const Point p : layout.vertices) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  constexpr Point margin{64 * geometry::unit, 64 * geometry::unit};
  low = low - margin;
  high = high + margin;
  skeleton.points.insert(skeleton.points.end(), {low, {low.x, high.y}, high, {high.x, low.y}});
  skeleton.vertices.resize(skeleton.points.size(), no_index);
  return skeleton;
}

}  // namespace

Mesh::Mesh(const Layout& layout, EdgeKind least) : at_corner_(layout.vertices.size(), no_index) {
  const Skeleton skeleton = skeleton_of(layout, least);
  const std::vector<geometry::Triangle> triangles =
      triangulate(skeleton.points, skeleton.constraints);
  entrances_.resize(3 * triangles.size());
  for (std::uint32_t side = 0; side < entrances_.size(); ++side) {
    const geometry::Triangle& triangle = triangles[side / 3];
    Entrance& entrance = entrances_[side];
    entrance.far_corner = Vec2::of(skeleton.points[triangle.corners[side % 3]]);
    entrance.far_vertex = skeleton.vertices[triangle.corners[side % 3]];
    entrance.triangle = side / 3;
    if (entrance.far_vertex != no_index) at_corner_[entrance.far_vertex] = side / 3;

    Link link = nowhere;
    if (const std::uint32_t other = triangle.neighbours[side % 3]; other != no_index) {
      const auto& ways_back = triangles[other].neighbours;
      link = 3 * other +
             static_cast<std::uint32_t>(std::ranges::find(ways_back, side / 3) - ways_back.begin());
    }
    if (const std::uint32_t constraint = triangle.constraints[side % 3]; constraint != no_index) {
      const std::uint32_t half = skeleton.halves[constraint];
      if (layout.kind(half) != EdgeKind::wall) {
        const bool starts_right =
            skeleton.constraints[constraint][0] == triangle.corners[next(side) % 3];
        gates_.resize(entrances_.size());
        gates_[link] = starts_right ? half : Layout::twin(half);
      }
      link |= layout.kind(half) != EdgeKind::wall ? gate_flag : wall_flag;
    }
    entrances_[next(side)].left_exit = link;
    entrances_[next(next(side))].right_exit = link;
  }
}

std::uint32_t Mesh::first_exit(std::uint32_t triangle, Vec2 origin, Vec2 direction) const {
  for (;;) {
    std::uint32_t onward = no_index;
    for (std::uint32_t side = 3 * triangle; side < 3 * triangle + 3; ++side) {
      const Vec2 right = right_end(side).far_corner - origin;
      const Vec2 left = left_end(side).far_corner - origin;
      if (is_left(right, left)) {
        if (is_left(right, direction) && !is_left(left, direction)) return side;
        continue;
      }
      // The origin is on this side. The ray goes through it at once, or else not at all.
      const Vec2 along = left - right;
      const bool is_parallel = !is_left(direction, along) && !is_left(along, direction);
      if (is_parallel ? dot(along.point(), direction.point()) > 0 : is_left(direction, along))
        onward = side;
    }
    assert(onward != no_index && across(onward) != nowhere);
    triangle = (across(onward) & side_mask) / 3;
  }
}

double Mesh::meeting(std::uint32_t side, Vec2 from, Vec2 to) const {
  return sight::meeting({from.point(), to.point()},
                        {right_end(side).far_corner.point(), left_end(side).far_corner.point()});
}

double meeting(geometry::Segment path, geometry::Segment other) {
  const Point along = other.to - other.from;
  return static_cast<double>(cross(other.from - path.from, along)) /
         static_cast<double>(cross(path.to - path.from, along));
}

}  // namespace sectorkit::sight
