#include "buildengine/sectors.hpp"

#include <fmt/core.h>

#include <bit>

#include "sectorkit/error.hpp"
#include "world/shapes.hpp"

namespace sectorkit::buildengine {
namespace {

using world::Look;
using world::Mapping;
using world::Surface;
using world::Vec3;

constexpr double grating_thickness = 1;

/// One coordinate of a mapping.
struct Axis {
  Vec3 direction;
  double offset = 0;

  [[nodiscard]] Axis operator*(double factor) const {
    return {direction * factor, offset * factor};
  }
  [[nodiscard]] Axis operator+(double shift) const { return {direction, offset + shift}; }
};

Axis axis_from(Vec3 origin, Vec3 direction) { return {direction, -dot(direction, origin)}; }
Mapping mapping_of(const Axis& u, const Axis& v) {
  return {u.direction, u.offset, v.direction, v.offset};
}

class SectorMaker {
 public:
  SectorMaker(const Map& map, const Sector& sector, Painter& painter)
      : map_(map), sector_(sector), painter_(painter) {
    if (sector.wall_count == 0) return;
    const Wall& first = map.walls[sector.first_wall];
    const Vec3 direction = normalized(span_of(first));
    if (direction == Vec3()) return;
    along_hinge_ = axis_from(place_of(first), direction);
    from_hinge_ = axis_from(place_of(first), right_of(direction));
    has_hinge_ = true;
  }

  world::Sector make() {
    // Sprites take their shade from the same plane.
    const Plane& lighting = sector_.ceiling.has(Plane::sky) ? sector_.ceiling : sector_.floor;
    world::Sector sector{
        {}, flat(sector_.floor), flat(sector_.ceiling), painter_.light(lighting.shade)};
    sector.walls.reserve(sector_.wall_count);
    for (int i = 0; i < sector_.wall_count; ++i) {
      sector.walls.push_back(side(map_.walls[sector_.first_wall + i]));
    }
    return sector;
  }

 private:
  [[nodiscard]] Vec3 span_of(const Wall& wall) const {
    return place_of(map_.walls[wall.next]) - place_of(wall);
  }

  world::Flat flat(const Plane& plane) {
    const double slope = plane.has(Plane::sloped) && has_hinge_ ? plane.slope / unit_slope : 0;
    const Axis height = from_hinge_ * -slope + height_of(plane.z);
    const bool is_open = map_.version == 9 && plane.has(Plane::joined);

    const bool aligned = plane.has(Plane::aligned_to_first_wall);
    Axis a = aligned ? along_hinge_ : Axis{{1, 0, 0}};
    Axis b = aligned ? from_hinge_ * std::sqrt(1 + slope * slope) : Axis{{0, 1, 0}};
    if (plane.has(Plane::swap_axes)) std::swap(a, b);
    const auto scaled = [&](const Axis& axis, Plane::Flag flip, int size, int pan) {
      // A picture repeats after its size rounded down to a power of two.
      const double period = std::bit_floor(static_cast<unsigned>(size));
      const double density = plane.has(Plane::double_density) ? 2 : 1;
      return axis * ((plane.has(flip) ? -density : density) * size / period) + pan * size / 256.0;
    };
    const Tile tile = painter_.tile(plane.tile);
    const Mapping mapping =
        mapping_of(scaled(a, Plane::flip_u, tile.width, is_open ? 0 : plane.x_pan),
                   scaled(b, Plane::flip_v, tile.height, plane.y_pan));
    const Look look = plane.has(Plane::sky) ? Look::sky : Look::opaque;
    // Adding zero keeps a level plane's slopes from being negative zeros.
    return {{height.offset, height.direction.x + 0.0, height.direction.y + 0.0},
            painter_.surface(look, plane.tile, plane.shade, mapping),
            is_open};
  }

  /// `style` lends its shade, pans, vertical flip and turn. It is `wall`, but for a swapped step.
  Surface part(Look look, const Wall& wall, const Wall& style, int number, std::int32_t anchor) {
    const Vec3 span = span_of(wall);
    const double width = 8.0 * wall.x_repeat;
    Axis u = axis_from(place_of(wall), span * (span == Vec3() ? 0 : width / dot(span, span)));
    if (wall.has(Wall::flip_u)) u = u * -1 + width;
    u = u + style.x_pan;

    const Tile tile = painter_.tile(number);
    const bool rotated = style.has(Wall::rotated);
    const double period = std::bit_ceil(static_cast<unsigned>(rotated ? tile.width : tile.height));
    Axis v = axis_from({0, 0, height_of(anchor)}, {0, 0, -wall.y_repeat / 8.0});
    v = (v + style.y_pan * period / 256) * (style.has(Wall::flip_v) ? -1 : 1);
    return painter_.surface(look, number, style.shade,
                            rotated ? mapping_of(v * -1, u) : mapping_of(u, v));
  }

  Surface step(const Wall& wall, const Wall& style, const Plane& own, const Plane& other) {
    if (own.has(Plane::sky) && other.has(Plane::sky)) {
      return painter_.surface(Look::sky, own.tile, own.shade, {});
    }
    const std::int32_t anchor = style.has(Wall::other_anchor) ? sector_.ceiling.z : other.z;
    return part(Look::opaque, wall, style, style.tile, anchor);
  }

  Surface opening(const Wall& wall, const Sector& other) {
    const bool other_anchor = wall.has(Wall::other_anchor);
    if (wall.has(Wall::one_way)) {
      return part(Look::opaque, wall, wall, wall.mask_tile,
                  other_anchor ? sector_.ceiling.z : other.ceiling.z);
    }
    if (!wall.has(Wall::masked)) return {};
    Surface mask = part(Look::masked, wall, wall, wall.mask_tile,
                        other_anchor ? std::min(sector_.floor.z, other.floor.z)
                                     : std::max(sector_.ceiling.z, other.ceiling.z));
    mask.opacity = opacity_of(wall.has(Wall::translucent), wall.has(Wall::more_translucent));
    return mask;
  }

  world::Wall side(const Wall& wall) {
    world::Wall side{in_plan(place_of(wall)), in_plan(place_of(map_.walls[wall.next]))};
    if (wall.neighbour < 0) {
      const Plane& anchor = wall.has(Wall::other_anchor) ? sector_.floor : sector_.ceiling;
      side.middle = part(Look::opaque, wall, wall, wall.tile, anchor.z);
      return side;
    }
    const Sector& other = map_.sectors[wall.neighbour];
    const bool swapped =
        wall.has(Wall::bottom_swap) && wall.opposite >= 0 && wall.opposite < std::ssize(map_.walls);
    side.neighbour = wall.neighbour;
    side.upper = step(wall, wall, sector_.ceiling, other.ceiling);
    side.lower = step(wall, swapped ? map_.walls[wall.opposite] : wall, sector_.floor, other.floor);
    side.middle = opening(wall, other);
    side.blocks = wall.has(Wall::blocking);
    return side;
  }

  const Map& map_;
  const Sector& sector_;
  Painter& painter_;
  /// Distances from the start of the first wall: along it, and from it into the sector.
  Axis along_hinge_{{1, 0, 0}};
  Axis from_hinge_{{0, -1, 0}};
  bool has_hinge_ = false;
};

/// An open plane is drawn if it is masked or translucent, and may block whether it is or not.
void add_grating(const world::Sector& sector, const Plane& plane, bool is_floor,
                 world::World& world) {
  const world::Flat& flat = is_floor ? sector.floor : sector.ceiling;
  const bool is_drawn = plane.has(Plane::masked) || plane.has(Plane::translucent);
  if (!flat.open || (!is_drawn && !plane.has(Plane::blocking))) return;
  Surface surface = flat.surface;
  surface.look = is_drawn ? Look::masked : Look::none;
  surface.opacity = opacity_of(plane.has(Plane::translucent), plane.has(Plane::masked));
  const world::Plane bottom = flat.plane.raised(is_floor ? 0 : -grating_thickness);
  for (const std::vector<Vec3>& outline : world::convex_outlines(sector, world.where)) {
    world::Solid solid = world::prism(outline, bottom, bottom.raised(grating_thickness));
    solid.faces[is_floor ? 0 : 1].surface = surface;
    solid.kind = kind_of(is_drawn, plane.has(Plane::blocking));
    world.solids.push_back(std::move(solid));
  }
}

}  // namespace

void add_sectors(const Map& map, Painter& painter, world::World& world) {
  for (const Sector& sector : map.sectors) {
    for (int w = sector.first_wall; w < sector.first_wall + sector.wall_count; ++w) {
      if (is_in_range(map.walls[w])) continue;
      throw InputError(fmt::format("{}, wall {}", world.where, w),
                       fmt::format("lies at ({}, {}), past the limit of {}", map.walls[w].x,
                                   map.walls[w].y, max_map_coordinate));
    }
    world.sectors.push_back(SectorMaker(map, sector, painter).make());
    add_grating(world.sectors.back(), sector.floor, true, world);
    add_grating(world.sectors.back(), sector.ceiling, false, world);
  }
}

}  // namespace sectorkit::buildengine
