#pragma once

#include <string>
#include <vector>

#include "reject/effects/option_source.hpp"
#include "reject/sighting.hpp"

namespace sectorkit::reject {

/// What a stored table hides that is in view.
struct Verification {
  enum class Size {
    right,
    wrong,     ///< The bits then mean nothing, and are not searched.
    optional,  ///< A UDMF level without a table, which its engines accept.
  };

  Size size = Size::right;
  /// Pairs that are hidden both ways for no known reason, each once, with its line.
  std::vector<Sighting> blind_spots;
  /// Further such pairs, past `max_sightings`.
  std::uint64_t unlisted = 0;
  /// Such pairs that cannot be ruled out, but for which there is no line to show.
  std::uint64_t doubtful = 0;
  /// Such pairs that steps always hide, provided that the given files are all that is loaded.
  std::uint64_t hidden_by_heights = 0;
  /// Ordered pairs that the options hide, or that have the form of an effect.
  std::uint64_t deliberate = 0;
  /// Those of them that only their form accounts for, each with its line.
  std::vector<Sighting> effects;
  std::vector<std::string> notices;

  [[nodiscard]] bool has_fault() const { return size == Size::wrong || !blind_spots.empty(); }
};

/// Searches the level's stored table. A pair has the form of an effect if it is hidden one way or
/// from itself, or if each way is accounted for by a sector that is wholly blind or wholly safe and
/// has such pairs too. Unless `sight` ignores heights, a blind spot must be in view
/// under `Heights::tight`. Throws as `build_level` does.
[[nodiscard]] Verification verify_table(const doom::Level& level, const LevelOptions& options = {},
                                        const SightOptions& sight = {},
                                        const Progress& progress = {});

}  // namespace sectorkit::reject
