#pragma once

#include <array>
#include <cstdint>

#include "sectorkit/game.hpp"

namespace sectorkit::play {

enum class Kind : std::uint8_t {
  none,
  // These move planes.
  door,
  lift,
  floor,
  ceiling,
  crusher,
  elevator,
  stairs,
  donut,
  // These act on sectors and move nothing.
  change,
  stop_lift,
  stop_ceiling,
  light,
  // These leave sectors as they are.
  teleport,
  exit,
  script,
  effect,  ///< Scrolling, friction, skies, sounds, polyobjects and the like.
  // These make stored heights wrong.
  slope,        ///< Of the sectors on the line's sides.
  extra_floor,  ///< A 3D floor in the tagged sectors.
  unknown,
};

enum class Activation : std::uint8_t { none, walk, use, shoot };

enum class Key : std::uint8_t { none, blue, yellow, red, other };

/// A height as an action names it. The lowest, highest and next are among the neighbours.
enum class Height : std::uint8_t {
  none,
  start,  ///< The moving plane's own.
  floor,
  ceiling,
  lowest_floor,  ///< The sector's own floor counts.
  highest_floor,
  highest_floor_or_own,
  turbo_floor,  ///< 8 above the highest floor, unless the sector's own is level with that.
  next_higher_floor,
  next_lower_floor,
  lowest_ceiling,
  lowest_ceiling_or_own,
  lowest_ceiling_or_floor,
  highest_ceiling,
  next_higher_ceiling,
  next_lower_ceiling,
  by_texture,   ///< The start, moved by the shortest lower (for a ceiling, upper) texture.
  front_floor,  ///< Of the trigger's front sector.
  donut_model,
  middle,  ///< Halfway between the sector's floor and ceiling.
  zero,
  anywhere,  ///< A move that is not modelled.
};

struct Goal {
  Height height = Height::none;
  int offset = 0;

  bool operator==(const Goal&) const = default;
};

/// What an action does to one plane.
struct Move {
  Goal to;
  /// 1 up, -1 down, 0 whichever leads there. A goal on the other side is reached in one tic.
  int direction = 0;
  double speed = 0;  ///< Map units per tic.
  Goal back;         ///< The other end, for a move that returns.

  explicit operator bool() const { return to.height != Height::none; }
  bool operator==(const Move&) const = default;
};

enum class Cycle : std::uint8_t { one_way, returns, perpetual, toggles };

/// What a changer takes from its model sector.
enum class Change : std::uint8_t { none, flat, flat_and_zero, flat_and_special };

enum class ChangeModel : std::uint8_t {
  trigger,    ///< The line's front sector.
  neighbour,  ///< The first neighbour at the destination's height.
};

enum class Light : std::uint8_t { none, value, raise, brightest, darkest, blink };

/// How stairs find their next step.
enum class Chain : std::uint8_t { same_flat, any_flat, by_special };

/// When an action that has a move for each plane makes the floor's.
enum class FloorPart : std::uint8_t { always, if_no_ceiling_starts, in_zdoom };

/// What one special does. The simulation, the height ranges and every report read only this.
struct Action {
  Kind kind = Kind::none;
  int special = 0;
  int tag = 0;
  bool has_arguments = false;  ///< As in Hexen's format. `tag` is the first, and may be no tag.
  Activation activation = Activation::none;
  bool repeats = false;
  bool manual = false;  ///< Acts on the line's back sector, whatever the tag.
  Engine needs = Engine::vanilla;
  Key key = Key::none;

  Move floor;
  Move ceiling;
  FloorPart floor_part = FloorPart::always;
  Cycle cycle = Cycle::one_way;
  int wait = 0;  ///< Tics, before a move turns back.
  bool crushes = false;
  Chain chain = Chain::same_flat;

  Change change = Change::none;
  ChangeModel model = ChangeModel::trigger;
  bool changes_on_arrival = false;

  Light light = Light::none;
  int light_value = 0;

  bool monsters_only = false;  ///< A teleporter that players pass through.
  bool to_line = false;        ///< A teleporter whose tag names a linedef.
  bool secret = false;         ///< An exit to the secret level.
  bool generalized = false;

  [[nodiscard]] bool moves() const { return floor || ceiling; }
  [[nodiscard]] bool acts_on_sectors() const { return kind >= Kind::door && kind <= Kind::light; }
  [[nodiscard]] bool names_tag() const {
    return !has_arguments || acts_on_sectors() || kind == Kind::extra_floor;
  }
  bool operator==(const Action&) const = default;
};

enum class Plane : std::uint8_t { floor, ceiling };

[[nodiscard]] inline const Move& move_of(const Action& action, Plane plane) {
  return plane == Plane::floor ? action.floor : action.ceiling;
}

/// Stands for the speed of a move that takes one tic.
inline constexpr double at_once = 32'000;

/// A special of Doom's format. It includes what later engines add: see `Action::needs`.
[[nodiscard]] Action doom_action(Game game, int special, int tag);

/// A special of Hexen's format. Its activation is in the line's flags, and is left unset.
[[nodiscard]] Action hexen_action(Engine engine, int special, const std::array<int, 5>& args);

}  // namespace sectorkit::play
