#include <algorithm>

#include "convert/brushes/shell.hpp"
#include "world/shapes.hpp"

namespace sectorkit::convert {
namespace {

using geometry::Arrangement;
using world::Look;
using world::Wall;

/// A line between two sectors, with `near` on its right.
struct Opening {
  Vec3 from;
  Vec3 to;
  const world::Sector* near = nullptr;
  const world::Sector* far = nullptr;
};

Vec3 right_of(const Opening& opening) {
  return normalized(geometry::right_of(opening.to - opening.from));
}

/// The body in an opening that reaches out by so much to each side, and lies between two heights.
/// Face 2 looks into the near sector, and face 4 into the far one.
world::Solid fill(const Opening& opening, const Placement& placement, Vec3 near_reach,
                  Vec3 far_reach, double bottom = -world::unbounded,
                  double top = world::unbounded) {
  const Vec3 from = opening.from;
  const Vec3 to = opening.to;
  std::array<std::vector<world::Plane>, 2> limits;
  for (const world::Sector* sector : {opening.near, opening.far}) {
    limits[0].push_back(sector->floor.plane);
    limits[1].push_back(sector->ceiling.plane);
  }
  if (bottom > -world::unbounded) limits[0].push_back({bottom});
  if (top < world::unbounded) limits[1].push_back({top});
  const auto height = [&](const world::Plane& plane) { return plane.at(from) + plane.at(to); };
  const world::Plane floor = std::ranges::max(limits[0], {}, height);
  const world::Plane ceiling = std::ranges::min(limits[1], {}, height);
  std::array corners{to + near_reach, from + near_reach, from + far_reach, to + far_reach};
  for (Vec3& corner : corners) corner = placement.settled(corner);
  world::Solid solid = world::prism(corners, floor, ceiling);
  for (const bool is_top : {false, true}) {
    const world::Plane& main = is_top ? ceiling : floor;
    for (const world::Plane& plane : limits[is_top ? 1 : 0]) {
      if ((plane.at(from) - main.at(from)) * (plane.at(to) - main.at(to)) < -0.01) {
        solid.faces.push_back(world::flat_face(plane, is_top, {}));
      }
    }
  }
  return solid;
}

void add_portal_panels(Shell& shell, std::uint32_t sector, std::uint32_t index) {
  const Wall& wall = shell.world.sectors[sector].walls[index];
  const auto path = shell.arrangement.path_of(sector, index);
  if (path.empty() || !shell.arrangement.leads_on(wall, path[0])) return;
  const Wall* back = shell.arrangement.wall_of(wall.neighbour, Arrangement::twin(path[0]));
  if (back != nullptr &&
      (back->from != wall.to || back->to != wall.from || back->neighbour != sector)) {
    back = nullptr;
  }
  const bool leads = wall.from < wall.to;
  const Opening opening{in_space(wall.from), in_space(wall.to), &shell.world.sectors[sector],
                        &shell.world.sectors[wall.neighbour]};
  const Vec3 right = right_of(opening);
  const double depth = shell.options.wall_thickness / shell.options.horizontal_scale / 2;

  if (wall.middle.look != Look::none) {
    const bool is_pair = back != nullptr && back->middle.look != Look::none &&
                         back->middle_bottom == wall.middle_bottom &&
                         back->middle_top == wall.middle_top;
    if (leads || !is_pair) {
      world::Solid solid =
          fill(opening, shell.placement, right * depth, right * (is_pair ? -depth : 0),
               wall.middle_bottom, wall.middle_top);
      solid.kind = world::SolidKind::passable;
      solid.faces[2].surface = wall.middle;
      if (is_pair) solid.faces[4].surface = back->middle;
      add_solid(shell.brushes, solid, shell.texinfos);
    }
  }
  if (wall.blocks && (leads || back == nullptr || !back->blocks)) {
    // Along an axis, so that the ends of two clips in a row are the same and not nearly so.
    const Vec3 axis = std::abs(right.x) > std::abs(right.y) ? Vec3{right.x, 0} : Vec3{0, right.y};
    const Vec3 reach = normalized(axis) * (depth / 2);
    world::Solid solid = fill(opening, shell.placement, reach, -reach);
    solid.kind = world::SolidKind::clip;
    add_solid(shell.brushes, solid, shell.texinfos);
  }
}

/// Where a solid wall has another sector's edge right behind it, half a unit of its room is taken
/// to give it a thickness.
void add_thin_walls(Shell& shell, std::uint32_t sector, std::uint32_t index) {
  const Wall& wall = shell.world.sectors[sector].walls[index];
  for (const std::uint32_t half : shell.arrangement.path_of(sector, index)) {
    const std::uint32_t twin = Arrangement::twin(half);
    if (shell.arrangement.leads_on(wall, half)) continue;
    if (!std::ranges::binary_search(shell.arrangement.sectors_beside(half), sector)) continue;
    for (const std::uint32_t other : shell.arrangement.sectors_beside(twin)) {
      if (shell.arrangement.wall_of(other, twin) == nullptr) continue;
      const Opening opening{in_space(shell.arrangement.lines().from(half)),
                            in_space(shell.arrangement.lines().to(half)),
                            &shell.world.sectors[sector], &shell.world.sectors[other]};
      const Vec3 reach = right_of(opening) * (0.5 / shell.options.horizontal_scale);
      world::Solid solid = fill(opening, shell.placement, reach, {});
      solid.faces[2].surface = wall.as_solid();
      const std::size_t count = shell.brushes.size();
      add_solid(shell.brushes, solid, shell.texinfos);
      if (shell.brushes.size() > count) shell.brushes.back().contents = Contents::structural;
    }
  }
}

}  // namespace

void add_panels(Shell& shell) {
  for (std::uint32_t sector = 0; sector < shell.world.sectors.size(); ++sector) {
    const std::vector<Wall>& walls = shell.world.sectors[sector].walls;
    for (std::uint32_t index = 0; index < walls.size(); ++index) {
      const Wall& wall = walls[index];
      if (!shell.options.skip.walls) add_thin_walls(shell, sector, index);
      if (wall.neighbour != no_index && !shell.options.skip.masks &&
          (wall.blocks || wall.middle.look != Look::none)) {
        add_portal_panels(shell, sector, index);
      }
    }
  }
}

}  // namespace sectorkit::convert
