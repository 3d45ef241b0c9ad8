#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/bit_matrix.hpp"
#include "base/progress.hpp"
#include "doom/level.hpp"
#include "sight/plan.hpp"
#include "sight/sight_lines.hpp"

namespace sectorkit::reject {

/// Lines are linedefs, all two-sided, and areas are sectors.
using sight::PathRules;
using sight::SightLine;

struct SightOptions {
  PathRules rules;
};

/// Who can see whom in one level, under the guarantee: no pair is left out that a clear line joins
/// in any state that the level can reach.
class LevelSight {
 public:
  /// `level` must outlive this. Throws InputError if the level is past a limit.
  explicit LevelSight(const doom::Level& level, const SightOptions& options = {});
  ~LevelSight();

  /// A set bit for each looker's sector (row) and each sector in its view (column). The diagonal
  /// is set, and the matrix is symmetric unless a rule is one-way.
  [[nodiscard]] BitMatrix visible(const Progress& progress = {}) const;

  /// For each pair of a looker's and a target's sector, a sight line if there is one. One call
  /// for many pairs costs about as much as `visible`.
  [[nodiscard]] std::vector<std::optional<SightLine>> sight_lines(
      std::span<const std::array<std::uint32_t, 2>> pairs) const;

  /// What the user should know about how the level was read, without the level's name.
  [[nodiscard]] const std::vector<std::string>& notices() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sectorkit::reject
