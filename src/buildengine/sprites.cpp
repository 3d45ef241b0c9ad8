#include "buildengine/sprites.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "world/shapes.hpp"
#include "world/start.hpp"

namespace sectorkit::buildengine {
namespace {

using world::Role;
using world::Vec3;

constexpr world::Flaw::Kind wrong_start_sector{
    "wrong start sector", "holds the start, which names another sector or none", true};
constexpr world::Flaw::Kind stray_sprite{"stray sprite", "lies far outside any editor's grid"};

/// Half of it stands out from a wall or floor that the sprite lies on.
constexpr double thickness = 2;
/// The repeat at which a sprite's texel is one unit long.
constexpr double unit_repeat = 64;

/// Sprite types that a game reads and never draws.
struct Markers {
  std::string_view game;
  int first = 0;
  int last = 0;
};
constexpr std::array<Markers, 3> markers{{{"blood", 1, 19}, {"duke", 1, 10}, {"duke", 1405, 1405}}};

enum BloodType { blood_start = 1, blood_deathmatch_start = 2 };
constexpr int duke_start = 1405;
/// The upper halves of Blood's links: plain, water, stack and slime.
constexpr std::array blood_upper_links{7, 9, 11, 13};

/// One direction of a sprite's picture, in units from the sprite's place.
struct Extent {
  double low = 0;
  double high = 0;
  double first_texel = 0;  ///< Where the picture begins.
  double texels_per_unit = 1;

  /// `before` texels lie on the low side of the sprite's place.
  Extent(int size, double before, double texel, bool flipped)
      : low(-before * texel),
        high((size - before) * texel),
        first_texel(flipped ? high : low),
        texels_per_unit((flipped ? -1 : 1) / texel) {}
};

class SolidMaker {
 public:
  SolidMaker(const Sprite& sprite, Painter& painter)
      : sprite_(sprite),
        painter_(painter),
        tile_(painter.tile(sprite.tile)),
        place_(place_of(sprite, sprite.z)),
        facing_(facing_of(sprite.angle)) {}

  world::Solid make() {
    world::Solid solid = sprite_.shape() == Sprite::Shape::wall ? upright() : lying();
    solid.kind = kind_of(!sprite_.has(Sprite::invisible), sprite_.has(Sprite::blocking));
    return solid;
  }

 private:
  [[nodiscard]] int offset(int of_tile, int of_sprite, Sprite::Flag flip) const {
    const int sum = of_tile + (sprite_.shape() == Sprite::Shape::sloped ? 0 : of_sprite);
    return sprite_.has(flip) ? -sum : sum;
  }

  [[nodiscard]] Extent across() const {
    const int before = tile_.width / 2 + offset(tile_.x_offset, sprite_.x_offset, Sprite::flip_u);
    return {tile_.width, static_cast<double>(before), sprite_.x_repeat / unit_repeat,
            sprite_.has(Sprite::flip_u)};
  }

  /// `above` texels lie above the sprite's place, before the offsets.
  [[nodiscard]] Extent down(double above, double foreshortening) const {
    return {tile_.height, above + offset(tile_.y_offset, sprite_.y_offset, Sprite::flip_v),
            sprite_.y_repeat / unit_repeat * foreshortening, sprite_.has(Sprite::flip_v)};
  }

  void paint(world::Face& front, world::Face& back, const Extent& u, Vec3 u_direction,
             const Extent& v, Vec3 v_direction) {
    if (sprite_.has(Sprite::invisible)) return;
    const Vec3 origin = place_ + u_direction * u.first_texel + v_direction * v.first_texel;
    const Vec3 u_axis = u_direction * u.texels_per_unit;
    const Vec3 v_axis = v_direction * v.texels_per_unit;
    front.surface = painter_.surface(world::Look::masked, sprite_.tile, sprite_.shade,
                                     {u_axis, -dot(u_axis, origin), v_axis, -dot(v_axis, origin)});
    front.surface.opacity =
        opacity_of(sprite_.has(Sprite::translucent), sprite_.has(Sprite::more_translucent));
    if (!sprite_.has(Sprite::one_sided)) back.surface = front.surface;
  }

  world::Solid upright() {
    const Vec3 right = -right_of(facing_);
    const Extent u = across();
    const Extent v = down(tile_.height * (sprite_.has(Sprite::centred) ? 0.5 : 1), 1);
    world::Solid solid = world::panel(place_ + right * u.low, place_ + right * u.high, thickness,
                                      {place_.z - v.high}, {place_.z - v.low});
    paint(solid.faces[2], solid.faces[4], u, right, v, {0, 0, -1});
    return solid;
  }

  /// The picture's top points where the sprite faces, and a slope rises that way.
  world::Solid lying() {
    const int stored = sprite_.y_offset * 256 + static_cast<std::uint8_t>(sprite_.x_offset);
    const double slope = sprite_.shape() == Sprite::Shape::sloped ? stored / unit_slope : 0;
    const Vec3 rise = facing_ * slope;
    const world::Plane plane{place_.z - dot(rise, place_), rise.x, rise.y};

    const Vec3 right = right_of(facing_);
    const Extent u = across();
    const Extent v = down(tile_.height >> 1, 1 / std::sqrt(1 + slope * slope));
    const auto corner = [&](double x, double y) { return place_ + right * x - facing_ * y; };
    const std::array outline{corner(u.low, v.low), corner(u.high, v.low), corner(u.high, v.high),
                             corner(u.low, v.high)};
    world::Solid solid =
        world::prism(outline, plane.raised(-thickness / 2), plane.raised(thickness / 2));
    const int front = sprite_.has(Sprite::flip_v) ? 1 : 0;
    paint(solid.faces[front], solid.faces[1 - front], u, right, v, -facing_);
    return solid;
  }

  const Sprite& sprite_;
  Painter& painter_;
  Tile tile_;
  Vec3 place_;
  Vec3 facing_;
};

bool is_marker(int type, std::string_view game) {
  return std::ranges::any_of(markers, [&](const Markers& range) {
    return range.game == game && type >= range.first && type <= range.last;
  });
}

bool is_solid(const Sprite& sprite, int type, std::string_view game) {
  return !is_marker(type, game) && sprite.shape() != Sprite::Shape::facing &&
         sprite.x_repeat != 0 && sprite.y_repeat != 0 &&
         (sprite.has(Sprite::blocking) || !sprite.has(Sprite::invisible));
}

Role role_of(const Sprite& sprite, int type, std::string_view game) {
  if (game == "blood" && type == blood_start) {
    return sprite.data == 0 ? Role::player_start : Role::coop_start;
  }
  if (game == "blood" && type == blood_deathmatch_start) return Role::deathmatch_start;
  if (game == "duke" && type == duke_start) {
    return sprite.lotag == 0 ? Role::deathmatch_start : Role::coop_start;
  }
  return Role::other;
}

world::Thing thing_of(const Sprite& sprite, int type, const Tile& tile, std::string_view game) {
  world::Thing thing{place_of(sprite, sprite.z), degrees_of(sprite.angle),
                     role_of(sprite, type, game), type};
  if (sprite.has(Sprite::centred) && !tile.pixels.empty()) {
    thing.at.z -= tile.height * sprite.y_repeat / unit_repeat / 2;
  }
  thing.properties.emplace_back("picnum", std::to_string(sprite.tile));
  if (sprite.lotag != 0) thing.properties.emplace_back("lotag", std::to_string(sprite.lotag));
  if (sprite.hitag != 0) thing.properties.emplace_back("hitag", std::to_string(sprite.hitag));
  if (sprite.palette != 0) thing.properties.emplace_back("pal", std::to_string(sprite.palette));
  return thing;
}

world::Billboard billboard_of(const Sprite& sprite, Painter& painter) {
  const Tile tile = painter.tile(sprite.tile);
  // The engine draws these narrower than those on walls.
  const world::Vec2 texel{0.8 * sprite.x_repeat / unit_repeat, sprite.y_repeat / unit_repeat};
  if (tile.pixels.empty() || sprite.has(Sprite::invisible) || texel.x * texel.y == 0) return {};
  const world::Surface surface =
      painter.surface(world::Look::masked, sprite.tile, sprite.shade, {});
  return {surface.texture,
          {-((tile.width >> 1) + tile.x_offset + sprite.x_offset) * texel.x,
           (tile.height + tile.y_offset + sprite.y_offset) * texel.y},
          {tile.width * texel.x, tile.height * texel.y},
          surface.light};
}

/// The header holds the place of the player's eyes.
void add_start(const Start& start, world::MendedWorld& level) {
  world::World& world = level.world;
  Vec3 place = place_of(start, start.z);
  if (const auto sector = is_in_range(start) ? sector_near(world, place) : std::nullopt) {
    if (std::cmp_not_equal(*sector, start.sector)) level.note({wrong_start_sector, *sector});
    place.z = world.sectors[*sector].floor.plane.at(place);
    world.things.push_back({place, degrees_of(start.angle), Role::player_start});
  } else if (const auto substitute = default_start(world)) {
    level.note({world::stray_start});
    world.things.push_back(*substitute);
  }
}

}  // namespace

void add_sprites(const Map& map, Painter& painter, world::MendedWorld& level) {
  world::World& world = level.world;
  std::size_t guessed_sizes = 0;
  std::size_t links = 0;
  for (const Sprite& sprite : map.sprites) {
    const int type = map.is_blood ? sprite.lotag : sprite.tile;
    const Tile tile = painter.tile(sprite.tile);
    if (!is_in_range(sprite)) {
      level.note({.kind = stray_sprite,
                  .sprite = static_cast<std::uint32_t>(&sprite - map.sprites.data())});
    } else if (is_solid(sprite, type, world.game)) {
      world.solids.push_back(SolidMaker(sprite, painter).make());
      guessed_sizes += tile.pixels.empty() ? 1 : 0;
    } else {
      world.things.push_back(thing_of(sprite, type, tile, world.game));
      if (!is_marker(type, world.game))
        world.things.back().billboard = billboard_of(sprite, painter);
      if (map.is_blood) links += std::ranges::count(blood_upper_links, type);
    }
  }
  if (std::ranges::count(world.things, Role::player_start, &world::Thing::role) == 0) {
    add_start(map.start, level);
  }

  if (guessed_sizes != 0) {
    world.notices.push_back("the size of " + counted(guessed_sizes, "wall or floor sprite") +
                            " is guessed; add the game's ART files");
  }
  if (links != 0) {
    world.notices.push_back("the rooms of " + counted(links, "stack or water link") +
                            " stay where the map has them, and are not joined");
  }
  if (map.unread_sprites != 0) {
    world.notices.push_back("left out " + counted(map.unread_sprites, "sprite") +
                            " in an unknown form of version 3");
  }
}

}  // namespace sectorkit::buildengine
