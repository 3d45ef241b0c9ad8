#pragma once

#include <cstdint>
#include <string_view>

#include "play/rules/rules.hpp"

// The player, and what the things of Doom and Heretic are to one.
namespace sectorkit::play {

inline constexpr ThingSize player_size{.height = 56, .radius = 16};
/// The highest ledge that a player walks onto, in map units.
inline constexpr int max_step = 24;
/// From the player's centre, in map units.
inline constexpr int use_range = 64;
/// A bullet leaves this far above the player's feet.
inline constexpr int gun_height = 36;

/// A set of keys. Heretic's green key has the place of Doom's red card.
class Keys {
 public:
  constexpr Keys() = default;
  [[nodiscard]] static constexpr Keys card(Key colour) { return Keys(bit_of(colour)); }
  [[nodiscard]] static constexpr Keys skull(Key colour) { return Keys(bit_of(colour) << 3); }

  constexpr void add(Keys more) { bits_ |= more.bits_; }
  [[nodiscard]] constexpr bool has(Keys all) const { return (bits_ & all.bits_) == all.bits_; }
  /// Whether they get past the lock of an action, if it has one.
  [[nodiscard]] bool open(const Action& action) const;

  [[nodiscard]] constexpr unsigned bits() const { return bits_; }
  bool operator==(const Keys&) const = default;

 private:
  explicit constexpr Keys(unsigned bits) : bits_(bits) {}
  static constexpr unsigned bit_of(Key colour) { return 1U << static_cast<int>(colour) >> 1; }

  unsigned bits_ = 0;
};

enum class ThingRole : std::uint8_t {
  none,
  start,        ///< Of player 1. All but the last are voodoo dolls.
  destination,  ///< Of teleporters.
  obstacle,     ///< Solid for good, and of any height.
  barrel,       ///< Solid until it is shot.
  monster,
  brain,  ///< Its death ends the level.
  key,
  item,
};

struct ThingKind {
  ThingRole role = ThingRole::none;
  int radius = 20;
  Keys key;
  std::string_view name;  ///< Of a key, or of an item that is worth a trip.
};

/// As the game has it, before any patch. Hexen's and Strife's things have no role here.
[[nodiscard]] ThingKind kind_of_thing(Game game, int type);

/// Whether a thing is there in single play, on a skill from 1 to 5.
[[nodiscard]] bool appears_on(const doom::Level& level, const doom::Thing& thing, int skill);

/// The type of the monsters that an event's cause names, as in "the last Keen dies"; or 0.
[[nodiscard]] int boss_of_event(Game game, std::string_view level, std::string_view cause);
/// The type of the monsters whose death ends a level of this name; or 0.
[[nodiscard]] int boss_of_exit(const Rules& rules, std::string_view level);

}  // namespace sectorkit::play
