#pragma once

#include <optional>
#include <vector>

#include "risen3d/model.hpp"
#include "world/sector_finder.hpp"

namespace sectorkit::risen3d {

enum class Actor : std::uint8_t {
  player,
  monster,  ///< One that walks.
  flying_monster,
  missile,
  grenade,  ///< Or a pipe bomb.
  bullet,
};

/// The most that a walker steps up, or down from a lift.
inline constexpr double step_height = 24;
inline constexpr double player_radius = 16;
inline constexpr double player_height = 56;

/// A thing: an upright box that is twice its radius wide.
struct Body {
  Actor actor = Actor::player;
  Vec3 at;  ///< Its foot.
  double radius = player_radius;
  double height = player_height;
};

/// A part of a 3D line, or the solid between two flats.
struct Span {
  enum class Kind : std::uint8_t { lower, middle, flats };

  Kind kind = Kind::lower;
  double bottom = 0;
  double top = 0;
  const Line* line = nullptr;  ///< For flats, the one that gives them their heights.

  /// Whether it is solid to an actor.
  [[nodiscard]] bool stops(Actor actor) const;
};

/// A height to stand at.
struct Footing {
  double height = 0;
  double headroom = 0;
  std::optional<Span> on;  ///< None for the sector's floor.
};

/// Risen3D's rules for things among 3D structures. Ordinary walls and ledges are left to the
/// caller: of the ground, only the sector under a body's centre counts.
class Collision {
 public:
  /// `model` must outlive this.
  explicit Collision(const Model& model);

  /// The sector whose floor and ceiling are at a place; `no_index` in the void.
  [[nodiscard]] std::uint32_t sector_at(Vec3 place) const;

  /// What a square around a place touches, from the lowest up. A line without height has one span.
  [[nodiscard]] std::vector<Span> spans_at(Vec3 place, double radius = 0) const;

  /// What keeps a body from moving to where it is. A walker steps onto what is low enough.
  [[nodiscard]] std::optional<Span> blocker(const Body& body) const;

  /// Where a body fits its feet, from the lowest up, whatever its present height.
  [[nodiscard]] std::vector<Footing> footings(const Body& body) const;
  /// What a body comes to rest on, by falling or by a step up; none in the void.
  [[nodiscard]] std::optional<Footing> support(const Body& body) const;

  /// The ladder that a player can climb from here, or null.
  [[nodiscard]] const Line* ladder_at(const Body& body) const;

  /// Whether a body is at a height to press or cross a linedef. An ordinary one has no limits.
  [[nodiscard]] bool reaches(const Body& body, std::uint32_t linedef) const;

  /// Whether a lift that goes `travel` upwards from where it is crushes a body that stays put.
  [[nodiscard]] bool crushes(std::uint32_t lift, double travel, const Body& body) const;
  /// Whether a body on a lift is kept from walking to a place, as it would drop too far.
  [[nodiscard]] bool keeps_aboard(const Body& body, Vec3 to) const;

 private:
  [[nodiscard]] std::vector<Span> touching(Vec3 place, double radius, bool is_pressed) const;

  const Model& model_;
  world::SectorFinder ground_;
};

/// `Collision::support`, from the footings at the body's place.
[[nodiscard]] std::optional<Footing> support_among(std::span<const Footing> footings,
                                                   const Body& body);

/// What a player on a ladder does.
struct LadderInput {
  enum class Push : std::uint8_t { none, forward, backward };

  Push push = Push::none;
  bool looks_down = false;
  bool jumps = false;
  bool faces_ladder = true;
  bool is_at_base = false;
};

enum class Climb : std::uint8_t { hold, up, down, jump_off, walk_away };

[[nodiscard]] Climb climb(const LadderInput& input);

}  // namespace sectorkit::risen3d
