#include "jedi/to_world.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "jedi/elevators.hpp"
#include "jedi/loops.hpp"
#include "jedi/textures.hpp"
#include "jedi/units.hpp"
#include "world/sector_finder.hpp"
#include "world/shapes.hpp"
#include "world/start.hpp"

namespace sectorkit::jedi {
namespace {

using world::Look;
using world::Vec3;

constexpr world::Flaw::Kind misnumbered_sector{
    "misnumbered sector", "has another number after SECTOR, which the game ignores", true};
constexpr world::Flaw::Kind wrong_mirror{"wrong mirror",
                                         "has a MIRROR that is no wall of the adjoining sector"};
constexpr world::Flaw::Kind nameless_texture{"nameless texture", "a TEXTURE line names no file",
                                             true};
constexpr world::Flaw::Kind wrong_texture{"wrong texture number",
                                          "names a texture that the level does not list"};
constexpr world::Flaw::Kind reversed_wall{"reversed wall", "runs against the rest of its loop"};
constexpr world::Flaw::Kind missing_wall{"missing wall", "is missing, which leaves its loop open"};
constexpr world::Flaw::Kind uncounted_sectors{
    "short sector count", "more sectors follow than NUMSECTORS makes the game read"};

constexpr float full_light = 31;
/// Half of it stands out from the wall.
constexpr double sign_thickness = 2;
constexpr double platform_thickness = 2;

float brightness_of(int light) {
  return std::clamp(static_cast<float>(light) / full_light, 0.F, 1.F);
}

bool has_liquid(const Sector& sector) {
  return sector.second_altitude > 0 && !sector.has(Sector::pit) &&
         sector.ceiling_altitude < sector.floor_altitude;
}

class SectorMaker {
 public:
  SectorMaker(const Level& level, const Sector& sector, Textures& textures, world::World& world)
      : level_(level), sector_(sector), textures_(textures), world_(world) {}

  world::Sector make() {
    world::Sector sector{{},
                         flat(sector_.floor, sector_.floor_altitude, sector_.has(Sector::pit)),
                         flat(sector_.ceiling, sector_.ceiling_altitude, sector_.has(Sector::sky)),
                         brightness_of(sector_.light)};
    sector.walls.reserve(sector_.walls.size());
    for (const Wall& wall : sector_.walls) {
      sector.walls.push_back(side(wall));
      if (wall.sign.texture >= 0) add_sign(wall);
    }
    add_second_altitude(sector);
    return sector;
  }

 private:
  world::Flat flat(const Surface& surface, double altitude, bool is_sky) {
    const world::Mapping mapping{{-1, 0, 0},
                                 surface.x_offset * texels_per_unit,
                                 {0, -1, 0},
                                 surface.y_offset * texels_per_unit};
    return {{height_of(altitude)},
            {is_sky ? Look::sky : Look::opaque, textures_.find(surface.texture), mapping,
             brightness_of(sector_.light)}};
  }

  world::Surface sky(const Surface& picture) {
    return {Look::sky, textures_.find(picture.texture)};
  }

  /// The picture's bottom row stands on `base`.
  world::Surface part(Look look, const Wall& wall, const Surface& surface, double base) {
    const double mirror = (wall.flags & Wall::flip_u) != 0 ? -1 : 1;
    const world::Mapping mapping = world::wall_mapping(
        place_of(wall.left, base), place_of(wall.right) - place_of(wall.left),
        mirror * surface.x_offset * texels_per_unit, -surface.y_offset * texels_per_unit, mirror);
    // Editors leave out the texture of a step that the game never shows, as under a liquid.
    const int texture = surface.texture >= 0 ? surface.texture : wall.middle.texture;
    return {look, textures_.find(texture), mapping, brightness_of(sector_.light + wall.light)};
  }

  world::Wall side(const Wall& wall) {
    world::Wall side{in_plan(place_of(wall.left)), in_plan(place_of(wall.right))};
    const bool hidden = sector_.has(Sector::no_walls);
    if (wall.adjoin < 0) {
      const bool only_pit = sector_.has(Sector::pit) && !sector_.has(Sector::sky);
      side.middle = hidden ? sky(only_pit ? sector_.floor : sector_.ceiling)
                           : part(Look::opaque, wall, wall.middle, sector_.floor_altitude);
      return side;
    }
    const Sector& other = level_.sectors[wall.adjoin];
    side.neighbour = wall.adjoin;
    side.upper = sector_.has(Sector::sky) && (hidden || other.has(Sector::sky_over_adjoins))
                     ? sky(sector_.ceiling)
                     : part(Look::opaque, wall, wall.top, other.ceiling_altitude);
    side.lower = sector_.has(Sector::pit) && (hidden || other.has(Sector::pit_under_adjoins))
                     ? sky(sector_.floor)
                     : part(Look::opaque, wall, wall.bottom, sector_.floor_altitude);
    if ((wall.flags & Wall::middle_on_adjoin) != 0 && wall.middle.texture >= 0) {
      const double sill = std::min(sector_.floor_altitude, other.floor_altitude);
      side.middle = part(Look::masked, wall, wall.middle, sill);
      side.middle_bottom = height_of(sill);
    }
    side.blocks = (wall.walk_flags & (Wall::solid | Wall::always_passable)) == Wall::solid;
    return side;
  }

  /// A sign lies on a solid wall or else on the lower step or, if there is none, the upper one. It
  /// slides sideways with that part's texture, and is cut off at its edges.
  void add_sign(const Wall& wall) {
    const Surface* host = &wall.middle;
    double bottom = height_of(sector_.floor_altitude);
    double top = height_of(sector_.ceiling_altitude);
    double base = bottom;
    if (wall.adjoin >= 0) {
      const Sector& other = level_.sectors[wall.adjoin];
      if (other.floor_altitude < sector_.floor_altitude) {
        host = &wall.bottom;
        top = std::min(top, height_of(other.floor_altitude));
      } else {
        host = &wall.top;
        base = height_of(other.ceiling_altitude);
        bottom = std::max(bottom, base);
      }
    }
    const std::uint32_t texture = textures_.find(wall.sign.texture);
    const world::Texture& picture = world_.textures[texture];
    const Vec3 start = place_of(wall.left);
    const Vec3 span = place_of(wall.right) - start;
    const Vec3 direction = normalized(span);
    const double left = (wall.sign.x_offset - host->x_offset) * texels_per_unit;
    const double foot = base - wall.sign.y_offset * texels_per_unit;
    const double from = std::max(left, 0.0);
    const double to = std::min(left + picture.width, length(span));
    bottom = std::max(bottom, foot);
    top = std::min(top, foot + picture.height);
    if (from >= to || bottom >= top) return;

    world::Solid sign = world::panel(start + direction * from, start + direction * to,
                                     sign_thickness, {bottom}, {top});
    sign.kind = world::SolidKind::passable;
    sign.faces[2].surface = {
        Look::masked, texture,
        world::wall_mapping({start.x, start.y, foot}, direction, -left, picture.height),
        (wall.flags & Wall::lit_sign) != 0 ? 1 : brightness_of(sector_.light + wall.light)};
    world_.solids.push_back(std::move(sign));
  }

  /// The game draws the floor where it is, and lets a player stand at the second altitude.
  void add_second_altitude(world::Sector& sector) {
    const world::Plane drawn = sector.floor.plane;
    const world::Plane stood_on = drawn.raised(height_of(sector_.second_altitude));
    const bool is_liquid = has_liquid(sector_);
    if (!is_liquid && (sector_.second_altitude >= 0 || stood_on >= sector.ceiling.plane)) return;
    for (const std::vector<Vec3>& outline : world::convex_outlines(sector, world_.where)) {
      world::Solid solid =
          is_liquid ? world::prism(outline, stood_on, drawn)
                    : world::prism(outline, stood_on.raised(-platform_thickness), stood_on);
      solid.kind = is_liquid ? world::SolidKind::liquid : world::SolidKind::clip;
      if (is_liquid) solid.faces[0].surface = sector.floor.surface;
      world_.solids.push_back(std::move(solid));
    }
    if (is_liquid) sector.floor.plane = stood_on;
  }

  const Level& level_;
  const Sector& sector_;
  Textures& textures_;
  world::World& world_;
};

void note_flaws(const Level& level, world::MendedWorld& mended) {
  for (const std::string& name : level.textures) {
    if (name.empty()) mended.note({nameless_texture});
  }
  if (level.has_uncounted_sectors) mended.note({uncounted_sectors});
  const auto any_unlisted = [&](std::initializer_list<Surface> surfaces) {
    return std::ranges::any_of(surfaces, [&](const Surface& surface) {
      return surface.texture < -1 || surface.texture >= std::ssize(level.textures);
    });
  };
  for (std::uint32_t s = 0; s < level.sectors.size(); ++s) {
    const Sector& sector = level.sectors[s];
    if (any_unlisted({sector.floor, sector.ceiling})) mended.note({wrong_texture, s});
    if (sector.id != s) mended.note({misnumbered_sector, s});
    for (std::uint32_t w = 0; w < sector.walls.size(); ++w) {
      const Wall& wall = sector.walls[w];
      if (any_unlisted({wall.middle, wall.top, wall.bottom, wall.sign})) {
        mended.note({wrong_texture, s, w});
      }
      if (wall.adjoin < 0) continue;
      if (wall.mirror < 0 || wall.mirror >= std::ssize(level.sectors[wall.adjoin].walls)) {
        mended.note({wrong_mirror, s, w});
      }
    }
  }
}

/// Its logic says most, unless that is one which many objects share.
std::string name_of(const Object& object) {
  constexpr std::array general{"", "ANIM", "SCENERY", "KEY", "UPDATE", "DISPATCH"};
  std::string_view name = object.logic;
  if (name.starts_with("ITEM ")) name.remove_prefix(5);
  if (std::ranges::count(general, name) != 0)
    name = std::string_view(object.file).substr(0, object.file.rfind('.'));
  return to_lower(replace_all(name.empty() ? object.kind : name, " ", "_"));
}

void add_things(std::span<const Object> objects, Textures& textures, world::MendedWorld& mended) {
  world::World& world = mended.world;
  const world::SectorFinder finder(world);
  const auto player = std::ranges::find(objects, true, &Object::is_player);
  bool has_start = false;
  for (const Object& object : objects) {
    const double angle = std::fmod(450 - std::fmod(object.yaw, 360), 360);
    world::Thing thing{place_of(object.at, object.altitude), angle};
    if (player == objects.end() || &object != &*player) {
      thing.properties.emplace_back("class", object.kind);
      if (!object.logic.empty()) thing.properties.emplace_back("logic", object.logic);
      thing.name = name_of(object);
      thing.billboard = textures.billboard(object.file);
      for (const std::uint32_t index : finder.at(in_plan(thing.at))) {
        const world::Sector& room = world.sectors[index];
        if (thing.at.z >= room.floor.plane.height && thing.at.z < room.ceiling.plane.height)
          thing.billboard.light = room.light;
      }
    } else if (const auto sector = sector_near(world, thing.at)) {
      const world::Sector& room = world.sectors[*sector];
      if (thing.at.z < room.floor.plane.height || thing.at.z >= room.ceiling.plane.height) {
        thing.at.z = room.floor.plane.height;
      }
      thing.role = world::Role::player_start;
      has_start = true;
    } else {
      mended.note({world::stray_start});
      continue;
    }
    world.things.push_back(std::move(thing));
  }
  if (has_start) return;
  if (const auto start = default_start(world)) world.things.push_back(*start);
  if (player == objects.end()) {
    world.notices.push_back("no " + world.name + ".O places the player, so the start is a guess");
  }
}

}  // namespace

world::MendedWorld to_world(const Level& level, std::span<const Object> objects,
                            std::span<const InfItem> items, const archive::Stack& stack,
                            world::World blank) {
  world::MendedWorld mended{std::move(blank)};
  world::World& world = mended.world;
  Textures textures(level, stack, world);
  for (std::uint32_t s = 0; s < level.sectors.size(); ++s) {
    Sector sector = level.sectors[s];
    const LoopRepairs repairs =
        close_loops(sector.walls, world.where + ", sector " + std::to_string(s));
    world.sectors.push_back(SectorMaker(level, sector, textures, world).make());
    for (const std::uint32_t w : repairs.turned) mended.note({reversed_wall, s, w});
    for (const std::uint32_t w : repairs.added) mended.note({missing_wall, s, w});
  }
  note_flaws(level, mended);
  mend_sectors(mended);
  add_things(objects, textures, mended);
  world::Wiring wiring(world, motions_of(level, items));
  add_signals(level, items, wiring);
  std::move(wiring).finish();
  return mended;
}

}  // namespace sectorkit::jedi
