#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "doom/bsp/nodes.hpp"
#include "geometry/box_grid.hpp"
#include "play/bounds/height_ranges.hpp"
#include "play/rules/things.hpp"
#include "play/specials/machinery.hpp"

namespace sectorkit::solve {

using geometry::Box2;
using geometry::Vec2;
using play::Trigger;

[[nodiscard]] inline double distance(Vec2 a, Vec2 b) { return std::sqrt(dot(a - b, a - b)); }
[[nodiscard]] inline Box2 box_around(Vec2 at, double margin) {
  return Box2{at.x, at.y, at.x, at.y}.grown(margin);
}

/// Whether a teleporter is one of Boom's that keep a player's height and speed.
[[nodiscard]] inline bool is_silent(const play::Action& teleporter) {
  return teleporter.special >= 207;
}

/// A linedef, as it matters to a player.
struct Line {
  Vec2 from;
  Vec2 to;
  std::uint32_t front = no_index;  ///< Sectors.
  std::uint32_t back = no_index;
  const Trigger* trigger = nullptr;  ///< Null unless it can change where a player gets.
  bool blocks = false;               ///< In every engine that plays the level.
  bool may_block = false;
  bool stops_use = false;  ///< Until its special is spent.

  [[nodiscard]] bool is_wall() const { return front == no_index || back == no_index; }
  [[nodiscard]] bool has_in_front(Vec2 at) const { return cross(to - from, at - from) < 0; }
  [[nodiscard]] bool is_fired_by(play::Activation activation) const {
    return trigger != nullptr && trigger->action.activation == activation;
  }
  [[nodiscard]] Box2 box() const { return hull(box_around(from, 0), box_around(to, 0)); }
  [[nodiscard]] double length() const { return distance(from, to); }
  [[nodiscard]] Vec2 at(double fraction) const { return from + (to - from) * fraction; }
  /// The fraction at which it is nearest to a point, less than 0 or more than 1 past its ends.
  [[nodiscard]] double fraction_nearest(Vec2 point) const {
    return dot(point - from, to - from) / dot(to - from, to - from);
  }
  /// Whether it passes through the inside of a square.
  [[nodiscard]] bool touches(Vec2 centre, double radius) const;
  /// How far along a ray from `start` to `end` it is met, as a fraction.
  [[nodiscard]] std::optional<double> meets(Vec2 start, Vec2 end) const;
};

/// A thing that is there on the course's skill.
struct Actor {
  std::uint32_t thing = 0;
  Vec2 at;
  std::uint32_t sector = no_index;
  play::ThingKind kind;
};

/// What happens when all monsters of one type are dead.
struct BossFight {
  const Trigger* trigger = nullptr;  ///< Null if the level ends.
  std::vector<std::uint32_t> actors;
};

/// What a sector does to a player, beside its heights.
struct Hazard {
  int damage = 0;           ///< Each 32 tics on its floor, at the level's start.
  bool drifts = false;      ///< By wind, current, conveyor or friction.
  bool overpowers = false;  ///< It kills at once, or may push harder than a player runs.

  auto operator<=>(const Hazard&) const = default;
};

/// A level as a single player meets it on one skill: all that does not change during play.
class Course {
 public:
  /// `of` must outlive this. Skills go from 1 to 5.
  Course(const play::Machinery& of, int on_skill);

  /// By the level's nodes if it has any, as in an engine. Without, `no_index` in the void.
  [[nodiscard]] std::vector<std::uint32_t> sectors_at(std::span<const Vec2> places) const;
  [[nodiscard]] std::uint32_t sector_at(geometry::Point place) const;
  [[nodiscard]] bool has_nodes() const { return tree_.has_value(); }

  [[nodiscard]] std::vector<std::uint32_t> lines_in(const Box2& box) const {
    return line_grid_.meeting(box);
  }
  [[nodiscard]] bool moves(std::uint32_t sector) const {
    return !ranges[sector].floor.is_fixed() || !ranges[sector].ceiling.is_fixed();
  }
  [[nodiscard]] bool has(play::ThingRole role) const;
  [[nodiscard]] bool may_be_carried(const Actor& actor) const {
    return !is_vanilla() && actor.sector != no_index && hazards[actor.sector].drifts;
  }
  /// Null if the thing is not there.
  [[nodiscard]] const Actor* actor_of(std::uint32_t thing) const;

  /// Where a teleporter sends a thing: to an actor or else to a linedef. Null and `no_index` if it
  /// has no destination.
  [[nodiscard]] const Actor* destination_of(const Trigger& teleporter) const;
  [[nodiscard]] std::uint32_t exit_line_of(const Trigger& teleporter) const;

  /// What a sector special does to a player on its floor, each 32 tics.
  [[nodiscard]] int damage_of(int special) const;
  [[nodiscard]] bool ends_level(int special) const;
  [[nodiscard]] bool is_secret(int special) const;
  [[nodiscard]] bool is_vanilla() const {
    return machinery.rules().engine == play::Engine::vanilla;
  }

  const play::Machinery& machinery;
  const doom::Level& level;
  int skill;
  std::vector<Line> lines;
  Box2 bounds;
  std::vector<Box2> sector_boxes;
  std::vector<play::SectorRange> ranges;  ///< Whatever fires.
  std::vector<Hazard> hazards;            ///< Per sector.
  std::vector<Actor> actors;
  std::uint32_t start = no_index;    ///< Among `actors`.
  std::vector<std::uint32_t> dolls;  ///< Likewise.
  std::vector<BossFight> fights;
  bool has_drift = false;
  /// Why neither a route nor the lack of one can be trusted, as in "the level has scripts".
  std::string doubt;
  /// Whether its lines and things are such that a search means anything at all.
  bool is_modelled = false;

 private:
  void add_lines();
  void add_actors();
  void add_destinations();
  void add_triggers();
  void add_fights();
  void add_hazards();

  geometry::BoxGrid line_grid_;
  std::map<int, std::uint32_t> destinations_;             ///< Actors, by tag.
  std::map<int, std::vector<std::uint32_t>> exit_lines_;  ///< The first two of each tag.
  std::optional<doom::Nodes> tree_;
  std::vector<std::uint32_t> subsector_sectors_;
};

/// Whether the things that matter to a route are the same on two skills.
[[nodiscard]] bool plays_alike(const play::Machinery& machinery, int skill, int other_skill);

}  // namespace sectorkit::solve
