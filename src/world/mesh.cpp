#include "world/mesh.hpp"

#include <algorithm>

#include "geometry/convex_pieces.hpp"
#include "world/overlaps.hpp"
#include "world/shapes.hpp"

namespace sectorkit::world {
namespace {

using Part = Facet::Part;

constexpr double least_height = 1e-3;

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

/// A floor or a ceiling, and how far it goes.
struct MovingPlane {
  Plane start;
  Plane widest;  ///< Where it leaves its sector the most room.
  std::uint32_t mover = no_index;
  Interval<double> range{0, 0};
};

class Mesher {
 public:
  enum class Goal : std::uint8_t { still, in_motion, blocking };

  Mesher(const World& world, const SectorArrangement& arrangement, Goal goal)
      : world_(world), arrangement_(arrangement), goal_(goal) {
    planes_.reserve(world.sectors.size());
    for (const Sector& sector : world.sectors) {
      planes_.push_back({{{sector.floor.plane, sector.floor.plane},
                          {sector.ceiling.plane, sector.ceiling.plane}}});
    }
    for (std::uint32_t i = 0; goal != Goal::still && i < world.movers.size(); ++i) {
      const Mover& mover = world.movers[i];
      if (mover.sector == no_index) continue;
      MovingPlane& plane = planes_[mover.sector][mover.moves_ceiling ? 1 : 0];
      const Interval<double> range = mover.range();
      plane = {plane.start, plane.start.raised(mover.moves_ceiling ? range.most : range.least), i,
               range};
    }
  }

  std::vector<Facet> facets() && {
    add_flats();
    for (std::uint32_t sector = 0; sector < world_.sectors.size(); ++sector) {
      const std::vector<Wall>& walls = world_.sectors[sector].walls;
      for (std::uint32_t i = 0; i < walls.size(); ++i) {
        const auto path = arrangement_.path_of(sector, i);
        if (!path.empty()) add_wall(sector, walls[i], arrangement_.leads_on(walls[i], path[0]));
      }
    }
    for (const Solid& solid : world_.solids) add_solid(solid);
    return std::move(facets_);
  }

 private:
  [[nodiscard]] bool is_wanted(const Surface& surface) const {
    return goal_ == Goal::blocking || surface.look == Look::opaque || surface.look == Look::masked;
  }

  void add_flats() {
    std::vector<std::uint32_t> labels(arrangement_.lines().face_count);
    for (std::uint32_t face = 0; face < labels.size(); ++face) {
      labels[face] = arrangement_.sectors_of(face).empty() ? no_index : face;
    }
    const geometry::ConvexPieces pieces = geometry::convex_pieces(arrangement_.lines(), labels);
    for (std::size_t piece = 0; piece < pieces.labels.size(); ++piece) {
      for (const std::uint32_t sector : arrangement_.sectors_of(pieces.labels[piece]))
        add_piece(pieces.labels[piece], pieces.outlines[piece], sector);
    }
  }

  void add_piece(std::uint32_t face, std::span<const geometry::PieceCorner> corners,
                 std::uint32_t index) {
    const std::array<MovingPlane, 2>& planes = planes_[index];
    std::vector<Vec3> outline;
    outline.reserve(corners.size());
    for (const geometry::PieceCorner corner : corners)
      outline.push_back(in_space(arrangement_.lines().vertices[corner.vertex]));
    clip(outline,
         [&](Vec3 at) { return planes[0].widest.at(at) - planes[1].widest.at(at) + least_height; });
    for (const bool is_ceiling : {false, true}) {
      const Flat& flat = is_ceiling ? world_.sectors[index].ceiling : world_.sectors[index].floor;
      if (outline.empty() || !is_wanted(flat.surface)) continue;
      if (flat.open && leads_on(world_, arrangement_, face, index, is_ceiling)) continue;
      Facet facet{outline, flat.surface, is_ceiling ? Part::ceiling : Part::floor, index,
                  planes[is_ceiling ? 1 : 0].mover};
      for (Vec3& corner : facet.corners) corner.z = flat.plane.at(corner);
      if (!is_ceiling) std::ranges::reverse(facet.corners);
      facets_.push_back(std::move(facet));
    }
  }

  void add_wall(std::uint32_t index, const Wall& wall, bool is_portal) {
    const Plane& bottom = planes_[index][0].widest;
    const Plane& top = planes_[index][1].widest;
    if (!is_portal)
      return add_upright(wall, {{}, wall.as_solid(), Part::wall, index}, {bottom}, {top});
    // A step moves with the plane beyond it.
    const auto& [floor, ceiling] = planes_[wall.neighbour];
    if (floor.start != bottom || floor.mover != no_index) {
      add_upright(wall, {{}, wall.lower, Part::wall, index, floor.mover},
                  {bottom.raised(-floor.range.most)},
                  {top.raised(-floor.range.least), floor.start});
    }
    if (ceiling.start != top || ceiling.mover != no_index) {
      add_upright(wall, {{}, wall.upper, Part::wall, index, ceiling.mover},
                  {bottom.raised(-ceiling.range.most), ceiling.start, floor.widest},
                  {top.raised(-ceiling.range.least)});
    }
    const Facet middle{{}, wall.middle, Part::mask, index};
    if (goal_ != Goal::blocking) {
      add_upright(wall, middle, {bottom, floor.widest, {wall.middle_bottom}},
                  {top, ceiling.widest, {wall.middle_top}});
    } else if (wall.blocks) {
      add_upright(wall, middle, {bottom, floor.widest}, {top, ceiling.widest});
    }
  }

  /// Gives a facet the part of a wall that is above all of `bottoms` and below all of `tops`.
  void add_upright(const Wall& wall, Facet facet, std::initializer_list<Plane> bottoms,
                   std::initializer_list<Plane> tops) {
    if (!is_wanted(facet.surface)) return;
    const auto ends = [&](const Plane& plane) {
      return std::minmax({plane.at(wall.from), plane.at(wall.to)});
    };
    double low = -unbounded;
    double high = unbounded;
    for (const Plane& plane : bottoms) low = std::max(low, ends(plane).first);
    for (const Plane& plane : tops) high = std::min(high, ends(plane).second);
    if (high - low < least_height) return;
    facet.corners = {in_space(wall.from, low), in_space(wall.to, low), in_space(wall.to, high),
                     in_space(wall.from, high)};
    for (const Plane& plane : bottoms)
      clip(facet.corners, [&](Vec3 at) { return plane.at(at) - at.z; });
    for (const Plane& plane : tops)
      clip(facet.corners, [&](Vec3 at) { return at.z - plane.at(at); });
    if (!triangles_of(facet).empty()) facets_.push_back(std::move(facet));
  }

  void add_solid(const Solid& solid) {
    const bool blocks = solid.kind != SolidKind::passable && solid.kind != SolidKind::liquid;
    const bool is_seen = solid.kind != SolidKind::clip && solid.kind != SolidKind::ladder;
    if (goal_ == Goal::blocking ? !blocks : !is_seen) return;
    const std::uint32_t mover =
        goal_ != Goal::still && solid.mover < world_.movers.size() ? solid.mover : no_index;
    std::vector<std::vector<Vec3>> corners = corners_of(solid.faces);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (corners[i].empty() || !is_wanted(solid.faces[i].surface)) continue;
      facets_.push_back(
          {std::move(corners[i]), solid.faces[i].surface, Part::solid, no_index, mover});
    }
  }

  const World& world_;
  const SectorArrangement& arrangement_;
  Goal goal_;
  std::vector<std::array<MovingPlane, 2>> planes_;  ///< Per sector, its floor and its ceiling.
  std::vector<Facet> facets_;
};

}  // namespace

std::vector<Facet> visible_facets(const World& world, const SectorArrangement& arrangement) {
  return Mesher(world, arrangement, Mesher::Goal::still).facets();
}

std::vector<Facet> facets_in_motion(const World& world, const SectorArrangement& arrangement) {
  return Mesher(world, arrangement, Mesher::Goal::in_motion).facets();
}

std::vector<Facet> blocking_facets(const World& world, const SectorArrangement& arrangement) {
  return Mesher(world, arrangement, Mesher::Goal::blocking).facets();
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
