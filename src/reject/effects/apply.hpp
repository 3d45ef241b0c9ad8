#pragma once

#include <string>
#include <vector>

#include "reject/effects/effects.hpp"

namespace sectorkit::reject {

/// Follows one pair through the effects.
struct PairTrace {
  std::uint32_t looker = 0;
  std::uint32_t target = 0;
  /// Each option that hides the pair and is not overridden, whether or not walls do too.
  std::vector<Origin> hidden_by;
  /// The option that last made the pair visible when it was not.
  std::optional<Origin> shown_by;
};

/// Applies GROUP; then LENGTH, DISTANCE, BLIND and SAFE; then INCLUDE; then EXCLUDE.
void apply_effects(BitMatrix& visible, const doom::Level& level, const Effects& effects,
                   PairTrace* watch = nullptr);

inline constexpr std::size_t max_far_pairs = 40'000'000;  ///< Ordered pairs.

/// REPORT's text: each pair that is visible either way, and more than its number of borders apart.
/// Throws OptionsError past `max_far_pairs`.
[[nodiscard]] std::string report_far_pairs(const BitMatrix& visible, const doom::Level& level,
                                           const Effects& effects);

}  // namespace sectorkit::reject
