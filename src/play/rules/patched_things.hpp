#pragma once

#include <map>
#include <span>

#include "play/rules/things.hpp"
#include "sectorkit/blob.hpp"

namespace sectorkit::play {

/// The things of Doom or Heretic, after DeHackEd patches.
class ThingTypes {
 public:
  ThingTypes(const Rules& rules, std::span<const Blob> patches);

  /// False for other games, where the game is in doubt, and where code may define things.
  [[nodiscard]] bool is_known() const { return !by_number_.empty(); }
  /// Null for a number that the game does not have, and for starts.
  [[nodiscard]] const ThingType* find(int number) const;
  [[nodiscard]] const ThingType& player() const { return player_; }

 private:
  std::map<int, ThingType> by_number_;
  ThingType player_{.radius = player_size.radius, .height = player_size.height};
};

}  // namespace sectorkit::play
