#include "world/mesh.hpp"

#include <algorithm>

#include "geometry/convex_pieces.hpp"
#include "world/overlaps.hpp"
#include "world/shapes.hpp"

namespace sectorkit::world {
namespace {

using Part = Facet::Part;

constexpr double least_height = 1e-3;

bool is_drawn(const Surface& surface) {
  return surface.look == Look::opaque || surface.look == Look::masked;
}

/// Whether an open floor or ceiling has a sector beyond it over a face.
bool leads_on(const World& world, const SectorArrangement& arrangement, std::uint32_t face,
              std::uint32_t sector, bool is_ceiling) {
  const Sector& own = world.sectors[sector];
  return std::ranges::any_of(arrangement.sectors_of(face), [&](std::uint32_t index) {
    const Sector& other = world.sectors[index];
    const Flat& above = is_ceiling ? other.floor : own.floor;
    const Flat& below = is_ceiling ? own.ceiling : other.ceiling;
    const auto [least, most] = clearance(arrangement, face, above.plane, below.plane);
    return index != sector && least > -1 && (most < 1 || (above.open && below.open));
  });
}

void add_flats(std::vector<Facet>& facets, const World& world,
               const SectorArrangement& arrangement) {
  std::vector<std::uint32_t> labels(arrangement.lines().face_count);
  for (std::uint32_t face = 0; face < labels.size(); ++face) {
    labels[face] = arrangement.sectors_of(face).empty() ? no_index : face;
  }
  const geometry::ConvexPieces pieces = geometry::convex_pieces(arrangement.lines(), labels);
  for (std::size_t piece = 0; piece < pieces.labels.size(); ++piece) {
    const std::uint32_t face = pieces.labels[piece];
    for (const std::uint32_t index : arrangement.sectors_of(face)) {
      const Sector& sector = world.sectors[index];
      std::vector<Vec3> outline;
      outline.reserve(pieces.outlines[piece].size());
      for (const geometry::PieceCorner corner : pieces.outlines[piece]) {
        outline.push_back(in_space(arrangement.lines().vertices[corner.vertex]));
      }
      clip(outline, [&](Vec3 at) {
        return sector.floor.plane.at(at) - sector.ceiling.plane.at(at) + least_height;
      });
      for (const bool is_ceiling : {false, true}) {
        const Flat& flat = is_ceiling ? sector.ceiling : sector.floor;
        if (outline.empty() || !is_drawn(flat.surface)) continue;
        if (flat.open && leads_on(world, arrangement, face, index, is_ceiling)) continue;
        Facet facet{outline, flat.surface, is_ceiling ? Part::ceiling : Part::floor, index};
        for (Vec3& corner : facet.corners) corner.z = flat.plane.at(corner);
        if (!is_ceiling) std::ranges::reverse(facet.corners);
        facets.push_back(std::move(facet));
      }
    }
  }
}

void add_wall(std::vector<Facet>& facets, const World& world, std::uint32_t index, const Wall& wall,
              bool is_portal) {
  const Sector& sector = world.sectors[index];
  const auto add = [&](const Surface& surface, Part part, std::initializer_list<Plane> bottoms,
                       std::initializer_list<Plane> tops) {
    if (!is_drawn(surface)) return;
    const Plane& floor = sector.floor.plane;
    const Plane& ceiling = sector.ceiling.plane;
    const auto ends = [&](const Plane& plane) {
      return std::minmax({plane.at(wall.from), plane.at(wall.to)});
    };
    double low = ends(floor).first;
    double high = ends(ceiling).second;
    for (const Plane& plane : bottoms) low = std::max(low, ends(plane).first);
    for (const Plane& plane : tops) high = std::min(high, ends(plane).second);
    if (high - low < least_height) return;
    std::vector corners{in_space(wall.from, low), in_space(wall.to, low), in_space(wall.to, high),
                        in_space(wall.from, high)};
    const auto keep_above = [&](const Plane& plane) {
      clip(corners, [&](Vec3 at) { return plane.at(at) - at.z; });
    };
    const auto keep_below = [&](const Plane& plane) {
      clip(corners, [&](Vec3 at) { return at.z - plane.at(at); });
    };
    keep_above(floor);
    keep_below(ceiling);
    std::ranges::for_each(bottoms, keep_above);
    std::ranges::for_each(tops, keep_below);
    Facet facet{std::move(corners), surface, part, index};
    if (!triangles_of(facet).empty()) facets.push_back(std::move(facet));
  };
  if (!is_portal) return add(wall.as_solid(), Part::wall, {}, {});
  const Plane& floor = world.sectors[wall.neighbour].floor.plane;
  const Plane& ceiling = world.sectors[wall.neighbour].ceiling.plane;
  if (floor != sector.floor.plane) add(wall.lower, Part::wall, {}, {floor});
  if (ceiling != sector.ceiling.plane) add(wall.upper, Part::wall, {ceiling, floor}, {});
  add(wall.middle, Part::mask, {floor, {wall.middle_bottom}}, {ceiling, {wall.middle_top}});
}

}  // namespace

std::vector<Facet> visible_facets(const World& world, const SectorArrangement& arrangement) {
  std::vector<Facet> facets;
  add_flats(facets, world, arrangement);
  for (std::uint32_t sector = 0; sector < world.sectors.size(); ++sector) {
    const std::vector<Wall>& walls = world.sectors[sector].walls;
    for (std::uint32_t i = 0; i < walls.size(); ++i) {
      const auto path = arrangement.path_of(sector, i);
      if (!path.empty())
        add_wall(facets, world, sector, walls[i], arrangement.leads_on(walls[i], path[0]));
    }
  }
  for (const Solid& solid : world.solids) {
    if (solid.kind == SolidKind::clip || solid.kind == SolidKind::ladder) continue;
    std::vector<std::vector<Vec3>> corners = corners_of(solid.faces);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (corners[i].empty() || !is_drawn(solid.faces[i].surface)) continue;
      facets.push_back({std::move(corners[i]), solid.faces[i].surface, Part::solid});
    }
  }
  return facets;
}

std::vector<std::array<std::uint32_t, 3>> triangles_of(const Facet& facet) {
  struct Corner {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    bool is_bent = false;
  };
  const std::uint32_t count = size32(facet.corners);
  std::vector<std::array<std::uint32_t, 3>> triangles;
  if (count < 3) return triangles;
  std::vector<Corner> ring(count);
  const auto link = [&](std::uint32_t before, std::uint32_t corner, std::uint32_t after) {
    const Vec3 across = facet.corners[after] - facet.corners[before];
    const Vec3 area = cross(facet.corners[corner] - facet.corners[before], across);
    ring[corner] = {before, after, dot(area, area) > 1e-8 * dot(across, across) + 1e-18};
  };
  for (std::uint32_t i = 0; i < count; ++i) link((i + count - 1) % count, i, (i + 1) % count);
  triangles.reserve(count - 2);
  for (std::uint32_t left = count, next = 0; left >= 3; --left) {
    // A corner next to a straight one goes first, or the last corners would be in one line.
    std::uint32_t ear = no_index;
    for (std::uint32_t tried = 0; tried < left; ++tried, next = ring[next].after) {
      if (!ring[next].is_bent) continue;
      ear = next;
      if (!ring[ring[ear].before].is_bent || !ring[ring[ear].after].is_bent) break;
    }
    if (ear == no_index) break;
    const std::uint32_t before = ring[ear].before;
    next = ring[ear].after;
    triangles.push_back({before, ear, next});
    link(ring[before].before, before, next);
    link(before, next, ring[next].after);
  }
  return triangles;
}

}  // namespace sectorkit::world
