#include "geometry/arrangement.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "base/disjoint_sets.hpp"
#include "geometry/triangulation.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::geometry::arrangement_test {
namespace {

/// Short segments on a small grid, which overlap, touch and cross a lot. With a `step` of 1,
/// every crossing is rounded onto other vertices' grid.
std::vector<Segment> random_segments(std::uint32_t seed, std::int64_t step) {
  std::mt19937 random(seed);
  const auto below = [&](std::int64_t n) { return static_cast<std::int64_t>(random() % n) * step; };
  std::vector<Segment> segments;
  for (std::uint32_t i = 0; i < 4 + seed % 24; ++i) {
    const Point a{below(24), below(24)};
    const Point b = a + Point{below(13) - 6 * step, below(13) - 6 * step};
    if (random() % 3 != 0) {
      segments.push_back({a, b});
    } else {
      const Point c{a.x, b.y};
      const Point d{b.x, a.y};
      segments.insert(segments.end(), {{a, c}, {c, b}, {b, d}, {d, a}});
    }
  }
  return segments;
}

bool passes_through(const Arrangement& plan, std::uint32_t half, Point p) {
  return side_of(plan.from(half), plan.to(half), p) == 0 &&
         dot(plan.from(half) - p, plan.to(half) - p) < 0;
}

bool straddles(const Arrangement& plan, std::uint32_t a, std::uint32_t b) {
  return side_of(plan.from(a), plan.to(a), plan.from(b)) *
             side_of(plan.from(a), plan.to(a), plan.to(b)) <
         0;
}

TEST(Arrangement, EdgesMeetOnlyAtEndsAndFollowTheirSegments) {
  for (std::uint32_t seed = 0; seed < 120; ++seed) {
    SCOPED_TRACE(seed);
    const std::vector<Segment> segments = random_segments(seed, seed % 3 == 0 ? 1 : unit);
    const Arrangement plan = arrange(segments, "test");
    std::set<std::pair<Point, Point>> distinct;
    for (std::uint32_t a = 0; a < plan.origins.size(); a += 2) {
      ASSERT_TRUE(distinct.insert(std::minmax({plan.from(a), plan.to(a)})).second);
      for (const Point p : plan.vertices) ASSERT_FALSE(passes_through(plan, a, p));
      for (std::uint32_t b = 0; b < a; b += 2)
        ASSERT_FALSE(straddles(plan, a, b) && straddles(plan, b, a));
    }
    for (std::size_t i = 0; i < segments.size(); ++i) {
      Point at = segments[i].from;
      const Point along = segments[i].to - at;
      for (const std::uint32_t half : plan.paths[i]) {
        ASSERT_EQ(plan.from(half), at);
        at = plan.to(half);
        const auto off = static_cast<double>(cross(along, at - segments[i].from));
        ASSERT_LE(std::abs(off) / std::hypot(along.x, along.y), 4);
      }
      ASSERT_EQ(at, segments[i].to);
    }
  }
}

TEST(Arrangement, FacesAreWhatAFloodThroughTrianglesReaches) {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const Arrangement plan = arrange(random_segments(seed, unit), "test");
    std::vector<Point> points = plan.vertices;
    const std::int64_t far = 100 * unit;
    points.insert(points.end(), {{-far, -far}, {far, -far}, {far, far}, {-far, far}});
    std::vector<std::array<std::uint32_t, 2>> edges;
    for (std::size_t h = 0; h < plan.origins.size(); h += 2)
      edges.push_back({plan.origins[h], plan.origins[h + 1]});
    const std::vector<Triangle> triangles = triangulate(points, edges);

    DisjointSets floods(triangles.size());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> faces_of_triangles;
    for (std::uint32_t t = 0; t < triangles.size(); ++t) {
      const auto& [corners, neighbours, constraints] = triangles[t];
      ASSERT_EQ(side_of(points[corners[0]], points[corners[1]], points[corners[2]]), 1);
      for (int i = 0; i < 3; ++i) {
        if (constraints[i] != no_index) {
          const bool is_on_the_left = edges[constraints[i]][0] == corners[(i + 1) % 3];
          faces_of_triangles.emplace_back(
              t, plan.faces[2 * constraints[i] + (is_on_the_left ? 1 : 0)]);
        } else if (neighbours[i] == no_index) {
          faces_of_triangles.emplace_back(t, Arrangement::outer_face);
        } else {
          floods.join(t, neighbours[i]);
        }
      }
    }
    std::set<std::pair<std::uint32_t, std::uint32_t>> matches;
    std::set<std::uint32_t> distinct_floods;
    for (const auto& [triangle, face] : faces_of_triangles) {
      matches.emplace(floods.find(triangle), face);
      distinct_floods.insert(floods.find(triangle));
    }
    ASSERT_EQ(matches.size(), plan.face_count);
    ASSERT_EQ(distinct_floods.size(), plan.face_count);
  }
}

TEST(Arrangement, NothingGivesOneFace) { EXPECT_EQ(arrange({}, "test").face_count, 1); }

TEST(Arrangement, RefusesEndlessCrossings) {
  std::vector<Segment> lattice;
  for (std::int64_t i = 1; i < 1200; ++i) {
    lattice.push_back({{0, i * unit}, {1200 * unit, i * unit}});
    lattice.push_back({{i * unit, 0}, {i * unit, 1200 * unit}});
  }
  EXPECT_THROW(std::ignore = arrange(lattice, "test"), InputError);
}

}  // namespace
}  // namespace sectorkit::geometry::arrangement_test
