// CGAL's constrained Delaunay triangulation, with its predicates replaced by exact ones on our
// integer coordinates. No point is ever constructed, so nothing is rounded.

#include "geometry/triangulation.hpp"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Simple_cartesian.h>
#include <CGAL/Spatial_sort_traits_adapter_2.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>
#include <CGAL/property_map.h>
#include <CGAL/spatial_sort.h>

#include <numeric>

#include "base/lists.hpp"

namespace sectorkit::geometry {
namespace {

using Kernel = CGAL::Simple_cartesian<double>;
using Site = Kernel::Point_2;

/// CGAL's exact kernels fall back on slow arithmetic for collinear and cocircular points, and maps
/// drawn on a grid consist of those. Coordinates are integers, so we can do better.
// NOLINTBEGIN(readability-identifier-naming): CGAL sets these names.
struct Traits : Kernel {
  struct Orientation_2 {
    CGAL::Orientation operator()(const Site& a, const Site& b, const Site& c) const {
      const auto exact = [](const Site& site) {
        return Point{static_cast<std::int64_t>(site.x()), static_cast<std::int64_t>(site.y())};
      };
      return static_cast<CGAL::Orientation>(side_of(exact(a), exact(b), exact(c)));
    }
  };

  /// Only the shapes of triangles depend on this test, so in doubt it asks for no flip.
  struct Side_of_oriented_circle_2 {
    CGAL::Oriented_side operator()(const Site& a, const Site& b, const Site& c,
                                   const Site& d) const {
      const std::array<Kernel::Vector_2, 3> v{a - d, b - d, c - d};
      double sum = 0;
      double magnitude = 0;
      for (int i = 0; i < 3; ++i) {
        const double left = v[(i + 1) % 3].x() * v[(i + 2) % 3].y();
        const double right = v[(i + 1) % 3].y() * v[(i + 2) % 3].x();
        sum += v[i].squared_length() * (left - right);
        magnitude += v[i].squared_length() * (std::abs(left) + std::abs(right));
      }
      return sum > 1e-14 * magnitude ? CGAL::ON_POSITIVE_SIDE : CGAL::ON_NEGATIVE_SIDE;
    }
  };

  [[nodiscard]] Orientation_2 orientation_2_object() const { return {}; }
  [[nodiscard]] Side_of_oriented_circle_2 side_of_oriented_circle_2_object() const { return {}; }
};
// NOLINTEND(readability-identifier-naming)

using VertexBase = CGAL::Triangulation_vertex_base_with_info_2<std::uint32_t, Traits>;
using FaceBase = CGAL::Constrained_triangulation_face_base_2<
    Traits, CGAL::Triangulation_face_base_with_info_2<std::uint32_t, Traits>>;
using Mesh = CGAL::Constrained_Delaunay_triangulation_2<
    Traits, CGAL::Triangulation_data_structure_2<VertexBase, FaceBase>,
    CGAL::No_constraint_intersection_tag>;

std::vector<Mesh::Vertex_handle> insert_points(Mesh& mesh, std::span<const Point> points) {
  std::vector<Site> sites;
  sites.reserve(points.size());
  for (const Point p : points)
    sites.emplace_back(static_cast<double>(p.x), static_cast<double>(p.y));
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  using Order = CGAL::Spatial_sort_traits_adapter_2<Kernel, CGAL::Pointer_property_map<Site>::type>;
  CGAL::spatial_sort(order.begin(), order.end(), Order(CGAL::make_property_map(sites)),
                     CGAL::Hilbert_sort_middle_policy());

  std::vector<Mesh::Vertex_handle> vertices(points.size());
  Mesh::Face_handle near;
  for (const std::size_t index : order) {
    vertices[index] = mesh.insert(sites[index], near);
    vertices[index]->info() = static_cast<std::uint32_t>(index);
    near = vertices[index]->face();
  }
  return vertices;
}

}  // namespace

std::vector<Triangle> triangulate(std::span<const Point> points,
                                  std::span<const std::array<std::uint32_t, 2>> constraints) {
  if (points.size() < 3) return {};
  Mesh mesh;
  const std::vector<Mesh::Vertex_handle> vertices = insert_points(mesh, points);
  if (mesh.dimension() < 2) return {};
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ends;
  for (std::uint32_t i = 0; i < constraints.size(); ++i) {
    mesh.insert_constraint(vertices[constraints[i][0]], vertices[constraints[i][1]]);
    ends.emplace_back(std::min(constraints[i][0], constraints[i][1]), i);
  }
  const Lists<std::uint32_t> by_lower_end(points.size(), ends);
  const auto constraint_between = [&](std::uint32_t a, std::uint32_t b) {
    return *std::ranges::find_if(by_lower_end[std::min(a, b)], [&](std::uint32_t i) {
      return std::max(constraints[i][0], constraints[i][1]) == std::max(a, b);
    });
  };

  std::uint32_t count = 0;
  for (const Mesh::Face_handle face : mesh.all_face_handles()) {
    face->info() = mesh.is_infinite(face) ? no_index : count++;
  }
  std::vector<Triangle> triangles(count);
  for (const Mesh::Face_handle face : mesh.finite_face_handles()) {
    Triangle& triangle = triangles[face->info()];
    for (int i = 0; i < 3; ++i) {
      triangle.corners[i] = face->vertex(i)->info();
      triangle.neighbours[i] = face->neighbor(i)->info();
      triangle.constraints[i] = face->is_constrained(i)
                                    ? constraint_between(face->vertex(Mesh::ccw(i))->info(),
                                                         face->vertex(Mesh::cw(i))->info())
                                    : no_index;
    }
  }
  return triangles;
}

}  // namespace sectorkit::geometry
