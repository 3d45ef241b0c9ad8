#include "world/shapes.hpp"

#include <algorithm>

#include "geometry/convex_pieces.hpp"
#include "world/sector_arrangement.hpp"

namespace sectorkit::world {
namespace {

/// Past any corner of a body, measured from the points that define its faces.
constexpr double reach = 1 << 20;

/// Compilers take points that are closer than this for one.
constexpr double least_size = 1e-3;

struct HalfSpace {
  Vec3 normal;
  double distance = 0;

  double operator()(Vec3 place) const { return dot(normal, place) - distance; }
};

std::vector<Vec3> whole_plane(Vec3 centre, Vec3 normal) {
  const Vec3 pole = std::abs(normal.z) < 0.7 ? Vec3{0, 0, 1} : Vec3{1, 0, 0};
  const Vec3 right = normalized(cross(pole, normal)) * reach;
  const Vec3 up = cross(normal, right);
  return {centre - right - up, centre + right - up, centre + right + up, centre - right + up};
}

/// Twice the area over the perimeter, which for a thin polygon is its width.
double width_of(std::span<const Vec3> polygon) {
  Vec3 area;
  double perimeter = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3 next = polygon[(i + 1) % polygon.size()];
    area = area + cross(polygon[i] - polygon[0], next - polygon[0]);
    perimeter += length(next - polygon[i]);
  }
  return perimeter > 0 ? length(area) / perimeter : 0;
}

}  // namespace

Face flat_face(const Plane& plane, bool looks_up, const Surface& surface) {
  // Far apart, so that rounding a slope's heights tilts it little.
  const double span = plane.is_level() ? 64 : 4096;
  const Vec3 east{span, 0, plane.height + plane.slope_x * span};
  const Vec3 north{0, span, plane.height + plane.slope_y * span};
  return {{looks_up ? east : north, Vec3{0, 0, plane.height}, looks_up ? north : east}, surface};
}

Face upright_face(Vec3 from, Vec3 to, const Surface& surface) {
  return {{Vec3{from.x, from.y, 64}, Vec3{from.x, from.y, 0}, Vec3{to.x, to.y, 0}}, surface};
}

Solid prism(std::span<const Vec3> outline, const Plane& bottom, const Plane& top,
            const Surface& surface) {
  Solid solid{.faces = {flat_face(top, true, surface), flat_face(bottom, false, surface)}};
  for (std::size_t i = 0; i < outline.size(); ++i) {
    solid.faces.push_back(upright_face(outline[i], outline[(i + 1) % outline.size()], surface));
  }
  return solid;
}

Solid panel(Vec3 from, Vec3 to, double thickness, const Plane& bottom, const Plane& top,
            const Surface& surface) {
  const Vec3 out = normalized(right_of(to - from)) * (thickness / 2);
  return prism(std::array{to + out, from + out, from - out, to - out}, bottom, top, surface);
}

std::vector<std::vector<Vec3>> convex_outlines(std::span<const geometry::Segment> loops,
                                               std::string_view where) {
  Sector sector;
  for (const geometry::Segment& line : loops) sector.walls.push_back({line.from, line.to});
  return convex_outlines(sector, where);
}

std::vector<std::vector<Vec3>> convex_outlines(const Sector& sector, std::string_view where) {
  const SectorArrangement arrangement(std::span(&sector, 1), where);
  std::vector<std::uint32_t> labels(arrangement.lines().face_count);
  for (std::uint32_t face = 0; face < labels.size(); ++face) {
    labels[face] = arrangement.sectors_of(face).empty() ? no_index : 0;
  }
  const geometry::ConvexPieces pieces = geometry::convex_pieces(arrangement.lines(), labels);
  std::vector<std::vector<Vec3>> outlines(pieces.labels.size());
  for (std::size_t piece = 0; piece < outlines.size(); ++piece) {
    const auto corners = pieces.outlines[piece];
    const auto at = [&](std::size_t i) {
      return arrangement.lines().vertices[corners[i % corners.size()].vertex];
    };
    for (std::size_t i = 1; i <= corners.size(); ++i) {
      if (!is_straight(at(i - 1), at(i), at(i + 1))) outlines[piece].push_back(in_space(at(i)));
    }
  }
  return outlines;
}

std::vector<std::vector<Vec3>> corners_of(std::span<const Face> faces) {
  std::vector<HalfSpace> planes;
  planes.reserve(faces.size());
  for (const Face& face : faces) {
    const Vec3 normal = face.normal();
    const HalfSpace plane{normal, dot(normal, face.points[1])};
    const bool repeats = std::ranges::any_of(planes, [&](const HalfSpace& earlier) {
      return length(earlier.normal - normal) < 1e-5 &&
             std::abs(earlier(face.points[1])) < least_size;
    });
    planes.push_back(repeats ? HalfSpace{} : plane);
  }

  std::vector<std::vector<Vec3>> corners(faces.size());
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (planes[i].normal == Vec3{}) continue;
    corners[i] = whole_plane(faces[i].points[1], planes[i].normal);
    for (std::size_t j = 0; j < faces.size(); ++j) {
      if (j != i) clip(corners[i], planes[j]);
    }
    if (width_of(corners[i]) < least_size / 4) corners[i].clear();
  }

  // The faces that are left must close around a volume: their areas, as vectors, cancel.
  Vec3 gap;
  double volume = 0;
  double surface = 0;
  const auto first = std::ranges::find_if(corners, [](const auto& face) { return !face.empty(); });
  for (const std::vector<Vec3>& face : corners) {
    for (std::size_t i = 2; i < face.size(); ++i) {
      const Vec3 area = cross(face[i - 1] - face[0], face[i] - face[0]);
      gap = gap + area;
      surface += length(area);
      volume += dot(area, face[0] - first->front()) / 3;
    }
  }
  if (volume <= surface * least_size || length(gap) > surface * 1e-3) {
    corners.assign(faces.size(), {});
  }
  return corners;
}

}  // namespace sectorkit::world
