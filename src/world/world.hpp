#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/lists.hpp"
#include "geometry/vector.hpp"
#include "image/picture.hpp"
#include "world/machinery.hpp"

/// A level of any engine. Space is right-handed with z up, in units of about one texel.
namespace sectorkit::world {

using geometry::Point;
using geometry::Vec2;
using geometry::Vec3;

/// Above and below everything.
inline constexpr double unbounded = 1e9;

struct Texture {
  /// Any text. Among the levels of one stack, equal names must mean equal pictures.
  std::string name;
  int width = 64;  ///< Of the picture. A loader folds any scale into its mappings.
  int height = 64;
  /// Makes the picture, on any thread and only if it is wanted; may throw InputError. Keeps what
  /// it needs alive. Empty if the texture is missing.
  std::function<image::Picture()> picture;
  /// If it is animated, the pictures that follow that one in a cycle. They may differ in size.
  std::vector<std::function<image::Picture()>> later_frames;
  double frame_time = 0;  ///< Seconds.
  Vec2 scroll;            ///< What each second adds to the texel of a place.
};

/// Gives each place its texel: u runs right and v down from the picture's top left corner.
struct Mapping {
  Vec3 u_axis{1, 0, 0};
  double u_offset = 0;
  Vec3 v_axis{0, -1, 0};
  double v_offset = 0;

  [[nodiscard]] double u(Vec3 place) const { return dot(u_axis, place) + u_offset; }
  [[nodiscard]] double v(Vec3 place) const { return dot(v_axis, place) + v_offset; }
  auto operator<=>(const Mapping&) const = default;
};

/// The mapping of an upright face that has texel (`u`, `v`) at `anchor`. The rates are texels per
/// unit along `direction`, and downwards.
[[nodiscard]] Mapping wall_mapping(Vec3 anchor, Vec3 direction, double u, double v,
                                   double u_rate = 1, double v_rate = 1);

enum class Look : std::uint8_t {
  none,    ///< Not drawn. Where a brush needs a face all the same, it borrows a texture.
  opaque,  ///< Holes in the picture are black.
  masked,  ///< Holes in the picture are seen through.
  sky,     ///< The texture is the sky's picture, and the mapping is unused.
};

struct Surface {
  Look look = Look::none;
  std::uint32_t texture = no_index;  ///< In `World::textures`. Needed unless the look is `none`.
  Mapping mapping;
  float light = 1;    ///< 0 is black, 1 the picture as it is. Includes the sector's light.
  float opacity = 1;  ///< Counts for middles in openings, and for solids.
  float dimming = 0;  ///< The most that its sector's flicker takes from its light.
};

/// A plane that is not upright.
struct Plane {
  double height = 0;  ///< At x = y = 0.
  double slope_x = 0;
  double slope_y = 0;

  [[nodiscard]] double at(Vec3 place) const {
    return height + slope_x * place.x + slope_y * place.y;
  }
  [[nodiscard]] double at(Point place) const { return at(in_space(place)); }
  [[nodiscard]] bool is_level() const { return slope_x == 0 && slope_y == 0; }
  [[nodiscard]] Plane raised(double by) const { return {height + by, slope_x, slope_y}; }
  auto operator<=>(const Plane&) const = default;
};

/// A floor or a ceiling.
struct Flat {
  Plane plane;
  Surface surface;
  /// Leads into the sector that lies beyond it, where there is one, and is not drawn there. For a
  /// grating in such an opening, add a Solid.
  bool open = false;
};

/// One side of a line, as seen from its sector, which is on the right.
struct Wall {
  Point from;
  Point to;
  std::uint32_t neighbour = no_index;  ///< The sector behind it, if any. Need not be returned.
  Surface upper;                       ///< Above the neighbour's ceiling. `sky` between two skies.
  Surface lower;                       ///< Below the neighbour's floor.
  /// The whole of a wall without a neighbour. With one it hangs in the opening, seen from this
  /// side only: `masked` for a grating, `opaque` for a one-way wall.
  Surface middle;
  double middle_bottom = -unbounded;  ///< Further limits to a middle in an opening.
  double middle_top = unbounded;
  bool blocks = false;  ///< Whether the opening stops a player.

  /// What it shows if it has no neighbour, or the neighbour is not really behind it.
  [[nodiscard]] const Surface& as_solid() const {
    return neighbour == no_index || middle.look != Look::none ? middle : lower;
  }
};

enum class Flicker : std::uint8_t { none, flash, fast_strobe, slow_strobe, glow, fire };

/// The open space between a floor and a ceiling. Sectors may overlap in plan. Where the floor is
/// not below the ceiling, there is no space.
struct Sector {
  /// Closed loops, in any order; they may touch and cross. A place is inside if a ray from it
  /// crosses an odd number of walls.
  std::vector<Wall> walls;
  Flat floor;
  Flat ceiling;
  float light = 1;  ///< As for a Surface. Sets the brightness of lamps.
  Flicker flicker = Flicker::none;
  float dimming = 0;  ///< As for a Surface.
};

/// A plane of a Solid.
struct Face {
  std::array<Vec3, 3> points;  ///< Any three in the plane, clockwise as seen from outside.
  Surface surface;

  [[nodiscard]] Vec3 normal() const {
    return normalized(cross(points[0] - points[1], points[2] - points[1]));
  }
};

enum class SolidKind : std::uint8_t {
  solid,     ///< Drawn, and blocks. Its surfaces may be masked or translucent.
  passable,  ///< Drawn, and does not block.
  clip,      ///< Not drawn, and blocks players and monsters.
  ladder,    ///< A clip that can be climbed, where the target has ladders.
  liquid,    ///< Drawn, and swum in.
  barrier,   ///< A clip that stops shots too, where the target has such.
};

/// A convex body in the open space: what lies behind all of its faces. It never seals the level.
/// Faces that do not touch it, and bodies without volume, are left out when it is converted.
struct Solid {
  std::vector<Face> faces;
  SolidKind kind = SolidKind::solid;
  std::uint32_t mover = no_index;  ///< In `World::movers`, if it moves with one.
};

using Properties = std::vector<std::pair<std::string, std::string>>;

enum class Role : std::uint8_t { other, player_start, coop_start, deathmatch_start, destination };

/// An upright picture that the game turns to the viewer.
struct Billboard {
  std::uint32_t texture = no_index;  ///< In `World::textures`.
  Vec2 top_left;                     ///< To the right of its thing's foot, and above it.
  Vec2 size;
  float light = 1;
};

struct Thing {
  Vec3 at;           ///< Its foot.
  double angle = 0;  ///< Degrees, counterclockwise from east.
  Role role = Role::other;
  int type = 0;             ///< With `World::game`, its key in the table of things.
  unsigned skills = 0b111;  ///< Whether it appears on easy (bit 0), normal and hard.
  bool single_player = true;
  Properties properties;  ///< Copied to its entity or node.
  std::string name;       ///< What it is, in a game whose things have no numbers.
  Billboard billboard;    ///< Has no texture if the thing has no picture.
};

struct World {
  std::string name;
  std::string where;  ///< For messages, as in "doom2.wad, MAP01".
  std::string game;   ///< In lower case, as in "doom" or "blood". Selects rows of the thing table.
  std::vector<Texture> textures;
  std::vector<Sector> sectors;  ///< Numbered as in the source. Some may have no walls.
  std::vector<Solid> solids;
  std::vector<Thing> things;
  std::vector<Mover> movers;
  std::vector<Action> actions;
  std::vector<Trigger> triggers;
  std::vector<Lock> locks;
  std::vector<Ground> grounds;
  Changes changes;
  /// How often each fault of the source was mended, keyed by a noun such as "unclosed sector".
  std::map<std::string, std::size_t> repairs;
  std::vector<std::string> notices;  ///< Sentences for the user, without the level's name.

  [[nodiscard]] std::span<const MoveId> moves_of(const Trigger& trigger) const {
    return trigger.action == no_index ? std::span<const MoveId>() : actions[trigger.action];
  }
  /// Notes a change for each trigger whose action `is_changed`, which is asked once for each
  /// action.
  void note_actions(const std::string& change, const std::function<bool(Action&)>& is_changed);
};

}  // namespace sectorkit::world
