#include "doom/assets/surfaces.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"
#include "geometry/heading.hpp"

namespace sectorkit::doom {
namespace {

using world::Look;
using world::Surface;
using world::Vec3;

constexpr int boom_translucent_line = 260;
constexpr int zdoom_translucent_line = 208;

bool is_blank(std::string_view name) { return name.empty() || name == "-"; }

double scale_of(const Fields& fields, std::string_view key, std::string_view suffix) {
  const double scale = number_or(fields, key, 1, suffix);
  return std::abs(scale) < 1e-3 || std::abs(scale) > 1e3 ? 1 : scale;
}

std::string sky_name(const Level& level, std::string_view flat) {
  const std::string& name = level.source.name;
  if (same_name(flat, "F_SKY001")) return "SKYMNT01";
  if (matches_mask(name, "E?M*") && name[1] >= '1' && name[1] <= '4')
    return std::string("SKY") + name[1];
  const int number = name.starts_with("MAP") ? leading_number<int>(name.substr(3)).value_or(0) : 0;
  return number < 12 ? "SKY1" : number < 21 ? "SKY2" : "SKY3";
}

Surface lit(Surface surface, double light, int drop) {
  surface.light = brightness(light);
  if (drop != 0) surface.dimming = surface.light - brightness(light - drop);
  return surface;
}

}  // namespace

bool is_sky_flat(std::string_view name) {
  return same_name(name, "F_SKY1") || same_name(name, "F_SKY") || same_name(name, "F_SKY001");
}

double number_or(const Fields& fields, std::string_view key, double otherwise,
                 std::string_view suffix) {
  if (fields.all().empty()) return otherwise;
  const double value = fields.number(std::string(key).append(suffix)).value_or(otherwise);
  return std::abs(value) <= 1e6 ? value : otherwise;
}

Surfaces::Entry Surfaces::entry(std::string_view name, bool for_flat) {
  const auto [found, is_new] = entries_[for_flat ? 1 : 0].try_emplace(to_upper(name));
  if (is_new) {
    ScaledTexture scaled = textures_.find(name, for_flat);
    found->second = {size32(used_), scaled.x_scale, scaled.y_scale, scaled.pans_in_map_units};
    used_.push_back(std::move(scaled.texture));
  }
  return found->second;
}

std::uint32_t Surfaces::scrolling(std::uint32_t texture, world::Vec2 speed) {
  if (speed == world::Vec2()) return texture;
  speed = {std::round(speed.x) + 0.0, std::round(speed.y) + 0.0};
  const auto [found, is_new] = scrolling_.try_emplace({texture, speed}, size32(used_));
  if (is_new) {
    world::Texture moving = used_[texture];
    moving.scroll = speed;
    used_.push_back(std::move(moving));
  }
  return found->second;
}

world::Sector Surfaces::sector(std::uint32_t index) {
  const Sector& stored = level_.sectors[index];
  const auto [flicker, drop] = flickers_[index];
  const Surface air = lit({}, stored.light, drop);
  return {.floor = {{1.0 * stored.floor}, flat(stored, false, drop)},
          .ceiling = {{1.0 * stored.ceiling}, flat(stored, true, drop)},
          .light = air.light,
          .flicker = flicker,
          .dimming = air.dimming};
}

Surface Surfaces::flat(const Sector& sector, bool is_ceiling, int drop) {
  const std::string_view name = is_ceiling ? sector.ceiling_flat : sector.floor_flat;
  if (is_sky_flat(name)) return {Look::sky, entry(sky_name(level_, name), false).index};
  const Entry texture = entry(name, true);
  const Fields fields = level_.fields_of(sector.more);
  const std::string plane = is_ceiling ? "ceiling" : "floor";
  const Vec3 turn = geometry::heading(number_or(fields, "rotation", 0, plane));
  const double x_scale = scale_of(fields, "xscale", plane) * texture.x_scale;
  const double y_scale = scale_of(fields, "yscale", plane) * texture.y_scale;
  const bool is_absolute = !fields.all().empty() && fields.flag("light" + plane + "absolute");
  const world::Vec2 speed = scrollers_.of_plane(sector, is_ceiling);
  return lit(
      {Look::opaque,
       scrolling(texture.index, {speed.x * x_scale, speed.y * y_scale}),
       {Vec3{turn.x, -turn.y} * x_scale, number_or(fields, "xpanning", 0, plane) * x_scale,
        Vec3{-turn.y, -turn.x} * y_scale, number_or(fields, "ypanning", 0, plane) * y_scale}},
      number_or(fields, "light", 0, plane) + (is_absolute ? 0 : sector.light), drop);
}

Surface Surfaces::upright(std::string_view name, Vec3 anchor, Vec3 direction, int light,
                          bool is_flat) {
  if (is_blank(name)) return {};
  const Entry texture = entry(name, is_flat);
  return {Look::opaque, texture.index,
          world::wall_mapping(anchor, direction, 0, 0, texture.x_scale, texture.y_scale),
          brightness(light)};
}

/// Where a texture is missing, the engines flood the gap with the plane beside it.
Surface Surfaces::stand_in(const OutlineEdge& edge, const Sector& sector, bool is_ceiling) {
  const std::string_view name = is_ceiling ? sector.ceiling_flat : sector.floor_flat;
  if (is_sky_flat(name)) return flat(sector, is_ceiling);
  return upright(name, {}, in_space(edge.segment.to - edge.segment.from),
                 level_.sectors[edge.sector].light, true);
}

Surfaces::Placed Surfaces::place(const OutlineEdge& edge, const Sidedef& side, const Part& part) {
  if (is_blank(part.name)) return {};
  const Entry texture = entry(part.name, false);
  const Fields fields = level_.fields_of(side.more);
  const double x_scale = scale_of(fields, "scalex_", part.suffix) * texture.x_scale;
  const double y_scale = scale_of(fields, "scaley_", part.suffix) * texture.y_scale;
  const double x_offset = side.offset_x + number_or(fields, "offsetx_", 0, part.suffix);
  const double y_offset = side.offset_y + number_or(fields, "offsety_", 0, part.suffix);
  const double height = used_[texture.index].height / std::abs(y_scale);
  const double u = texture.pans_in_map_units ? x_offset * std::abs(x_scale) : x_offset;
  const double rise = texture.pans_in_map_units ? y_offset : y_offset / std::abs(y_scale);
  const double top = part.height + (part.stands ? height : 0) + rise;

  geometry::Segment line = level_.segment_of(level_.linedefs[edge.line]);
  if (edge.is_back) std::swap(line.from, line.to);
  // The engines shade walls by their direction, for contrast.
  const int contrast = line.from.y == line.to.y ? -16 : line.from.x == line.to.x ? 16 : 0;
  const double base =
      fields.flag("lightabsolute") ? 0 : level_.sectors[edge.sector].light + contrast;
  const world::Vec2 speed =
      edge.is_back ? world::Vec2() : scrollers_.of_line(level_.linedefs[edge.line]);
  return {lit({Look::opaque, scrolling(texture.index, speed),
               world::wall_mapping(in_space(line.from, top), in_space(line.to - line.from), u, 0,
                                   x_scale, y_scale)},
              base + number_or(fields, "light", 0), flickers_[edge.sector].drop),
          top - height, top};
}

world::Wall Surfaces::wall(const OutlineEdge& edge) {
  world::Wall wall{edge.segment.from, edge.segment.to, edge.neighbour};
  const Sector& own = level_.sectors[edge.sector];
  Sidedef side;
  std::uint32_t flags = 0;
  if (edge.line != no_index) {
    const Linedef& line = level_.linedefs[edge.line];
    const bool uses_back = (edge.is_back && line.back != no_index) || line.front == no_index;
    side = level_.sidedefs[uses_back ? line.back : line.front];
    flags = line.flags;
  }
  if (edge.neighbour != no_index) {
    add_steps(wall, edge, side, flags);
    if (edge.line != no_index) add_middle(wall, edge, side);
    return wall;
  }
  const bool stands = (flags & Linedef::lower_unpegged) != 0;
  wall.middle =
      place(edge, side, {side.middle, "mid", 1.0 * (stands ? own.floor : own.ceiling), stands})
          .surface;
  if (wall.middle.look == Look::none)
    wall.middle = stand_in(edge, own, is_sky_flat(own.ceiling_flat));
  return wall;
}

void Surfaces::add_steps(world::Wall& wall, const OutlineEdge& edge, const Sidedef& side,
                         std::uint32_t flags) {
  const Sector& own = level_.sectors[edge.sector];
  const Sector& other = level_.sectors[edge.neighbour];
  const bool shares_sky = is_sky_flat(own.ceiling_flat) && is_sky_flat(other.ceiling_flat);
  const bool hangs = (flags & Linedef::upper_unpegged) != 0;
  if (!shares_sky) {
    wall.upper =
        place(edge, side, {side.upper, "top", 1.0 * (hangs ? own.ceiling : other.ceiling), !hangs})
            .surface;
  }
  if (wall.upper.look == Look::none) wall.upper = stand_in(edge, other, true);

  const int ceiling = shares_sky ? other.ceiling : own.ceiling;
  const int top = (flags & Linedef::lower_unpegged) != 0 ? ceiling : other.floor;
  wall.lower = place(edge, side, {side.lower, "bottom", 1.0 * top}).surface;
  if (wall.lower.look == Look::none) wall.lower = stand_in(edge, other, false);
}

void Surfaces::add_middle(world::Wall& wall, const OutlineEdge& edge, const Sidedef& side) {
  const Linedef& line = level_.linedefs[edge.line];
  const Fields fields = level_.fields_of(line.more);
  wall.blocks = (line.flags & Linedef::blocking) != 0 || fields.flag("blockeverything") ||
                fields.flag("blockplayers");
  if (is_blank(side.middle) || line.front == no_index || line.back == no_index) return;
  // The sidedefs' own sectors set the height, also where another is drawn in their place.
  const Sector& front = level_.sectors[level_.sector_of(line.front)];
  const Sector& back = level_.sectors[level_.sector_of(line.back)];
  const bool stands = (line.flags & Linedef::lower_unpegged) != 0;
  const int height =
      stands ? std::max(front.floor, back.floor) : std::min(front.ceiling, back.ceiling);
  const Placed placed = place(edge, side, {side.middle, "mid", 1.0 * height, stands});
  wall.middle = placed.surface;
  wall.middle.look = Look::masked;
  if (!fields.flag("wrapmidtex") && !level_.fields_of(side.more).flag("wrapmidtex")) {
    wall.middle_bottom = placed.bottom;
    wall.middle_top = placed.top;
  }
  double opacity = number_or(fields, "alpha", 1);
  if (level_.has_hexen_specials()) {
    if (line.special == zdoom_translucent_line && line.args[0] == 0) opacity = line.args[1] / 255.0;
  } else if (line.special == boom_translucent_line && line.tag == 0) {
    opacity = 0.66;
  }
  wall.middle.opacity = static_cast<float>(std::clamp(opacity, 0.0, 1.0));
}

}  // namespace sectorkit::doom
