#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reject/build/level_sight.hpp"
#include "reject/effects/list_reader.hpp"
#include "reject/effects/options.hpp"
#include "reject/effects/rooms.hpp"
#include "reject/table.hpp"

namespace sectorkit::reject {

/// An option with its lists as one level's numbers.
struct Listed {
  const Option* option = nullptr;
  std::array<Numbers, 2> lists;
};

/// The BLIND options in force for one room, or its SAFE options.
struct Reach {
  const Option* plain = nullptr;
  const Option* inverted = nullptr;
  const Option* band = nullptr;
};

/// What a level's options ask for, checked against the level, and with overridden ones left out.
/// Points into the options.
struct Effects {
  /// NOPROCESS's table, which takes the place of sight.
  std::optional<RejectTable> start;
  const Option* noprocess = nullptr;
  /// LINE, LEFT, RIGHT, BLOCK and ONE, and DOOR with the doors as its list.
  std::vector<Listed> paths;
  std::vector<Listed> groups;  ///< Each with all of its sectors as its list.
  Rooms rooms;                 ///< Only if an option needs them.
  std::vector<Reach> blind;    ///< By room, or empty.
  std::vector<Reach> safe;
  const Option* length = nullptr;
  const Option* distance = nullptr;
  std::vector<Listed> includes;
  std::vector<Listed> excludes;
  const Option* report = nullptr;
  Numbers traced;
  std::vector<std::string> notices;
};

/// How many pairs of linedefs BLOCK and ONE may name in a level. BLOCK counts twice.
inline constexpr std::size_t max_sequences = 4096;

enum class Purpose {
  build,
  /// All that a stored table may hide. NOPROCESS is left out, as its table may have come from the
  /// same options.
  allow,
  /// What a stored table must hide: under NOPROCESS, only the options that work without sight.
  require,
};

/// Throws OptionsError if the options do not fit the level, or each other.
[[nodiscard]] Effects resolve_effects(const doom::Level& level, const LevelOptions& options,
                                      Purpose purpose = Purpose::build);

/// `sight` with the rules that some of `Effects::paths` set.
[[nodiscard]] SightOptions with_rules(SightOptions sight, std::span<const Listed> paths);

/// `sight` with a focus wide enough to judge the pairs of these sectors after `effects`.
[[nodiscard]] SightOptions with_focus(SightOptions sight, Numbers sectors, const Effects& effects);

}  // namespace sectorkit::reject
