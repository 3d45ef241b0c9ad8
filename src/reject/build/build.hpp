#pragma once

#include <string>
#include <vector>

#include "reject/build/level_sight.hpp"
#include "reject/build/sighting.hpp"
#include "reject/effects/options.hpp"
#include "reject/table.hpp"

namespace sectorkit::reject {

struct BuildSettings {
  SightOptions sight;  ///< The options' path rules are added to these.
  bool discard_effects = false;
};

/// How the new table differs from the stored one. All counts are of ordered pairs.
struct TableChange {
  std::uint64_t hidden_before = 0;
  std::uint64_t hidden_after = 0;
  /// In view, yet deliberately hidden by the stored table: handed on, or not.
  std::uint64_t effects_kept = 0;
  std::uint64_t effects_dropped = 0;
  /// Hidden by the stored table for no known reason, and visible now.
  std::uint64_t revealed = 0;
  /// Whether the stored table seems to have effects, but for other sectors than the level's.
  bool has_stray_effects = false;
  bool hid_all = false;  ///< Whether the stored table hid every pair, which is never handed on.
};

struct BuiltLevel {
  RejectTable table;
  TableChange change;
  std::optional<play::Rules> game;   ///< What was assumed. Absent under NOPROCESS.
  std::vector<std::string> notices;  ///< Without the level's name.
  Blob far_pairs;                    ///< REPORT's text, or empty.
  std::vector<Sighting> traced;      ///< What TRACE asked for.
};

/// Builds a level's table: sight, then the effects that `options` ask for. Unless those come from a
/// file, a stored table that fits hands on its `StoredEffects`.
///
/// Throws OptionsError for a mistake in the options, and InputError for a level past a limit.
[[nodiscard]] BuiltLevel build_level(const doom::Level& level, const LevelOptions& options = {},
                                     const BuildSettings& settings = {},
                                     const Progress& progress = {});

/// The level's own notices, and what became of the stored table. `how_to_discard` is a front end's
/// advice, which follows the notice that effects were kept.
[[nodiscard]] std::vector<std::string> all_notices(const BuiltLevel& level, bool discards_effects,
                                                   std::string_view how_to_discard = {});

/// The second half of `build_level`, for one who has what `LevelSight::visible` gives under the
/// options' path rules. The result lacks the game, sight's notices and TRACE's lines.
[[nodiscard]] BuiltLevel table_from_sight(const doom::Level& level, BitMatrix visible,
                                          const LevelOptions& options = {});

}  // namespace sectorkit::reject
