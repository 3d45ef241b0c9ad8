#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "check/limits/standpoint.hpp"
#include "play/rules/rules.hpp"
#include "sectorkit/blob.hpp"

namespace sectorkit::check {

inline constexpr int deathmatch_start = 11;
inline constexpr int teleport_destination = 14;
/// The highest step that a player or a monster climbs, in map units.
inline constexpr int max_step = 24;

[[nodiscard]] constexpr bool is_start(int type) {
  return (type >= 1 && type <= 4) || type == deathmatch_start;
}

/// What the engine knows of one kind of thing. Sizes are in map units.
struct ThingType {
  /// With the engine's own values, which patches give as a sum.
  enum Flag : std::uint32_t {
    pickup = 0x1,
    solid = 0x2,
    hangs = 0x100,
    no_clip = 0x1000,
    floats = 0x4000,
    kill = 0x40'0000,
  };

  int number = -1;  ///< As a level has it.
  int radius = 0;
  int height = 0;
  int speed = 0;  ///< The length of a step; 0 for what does not walk.
  std::uint32_t flags = 0;
  bool needs_port = false;  ///< Whether Boom or MBF added it.

  [[nodiscard]] bool is(Flag flag) const { return (flags & flag) != 0; }
};

/// The things of Doom or Heretic, after DeHackEd patches.
class ThingTypes {
 public:
  ThingTypes(const play::Rules& rules, std::span<const Blob> patches);

  /// False for other games, where the game is in doubt, and where code may define things.
  [[nodiscard]] bool is_known() const { return !by_number_.empty(); }
  /// Null for a number that the game does not have, and for starts.
  [[nodiscard]] const ThingType* find(int number) const;
  [[nodiscard]] const ThingType& player() const { return player_; }

 private:
  std::map<int, ThingType> by_number_;
  ThingType player_{.radius = player_size.radius, .height = player_size.height};
};

/// The games in which a thing appears: a bit for each of five skills, in single player, then in
/// co-op, then in deathmatch.
using Presence = std::uint32_t;
inline constexpr Presence in_single_player = 0x1f;
inline constexpr Presence in_every_game = 0x7fff;

[[nodiscard]] Presence presence_of(const doom::Level& level, const play::Rules& rules,
                                   const doom::Thing& thing);

/// As in " on skills 1 and 2" or " in multiplayer"; empty for all of single player.
[[nodiscard]] std::string describe_games(Presence games);

/// The starts that players get. Of several for one player that is the last, and the others are
/// voodoo dolls.
[[nodiscard]] std::vector<std::uint32_t> real_starts(const doom::Level& level);

}  // namespace sectorkit::check
