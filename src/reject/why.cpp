#include "reject/why.hpp"

#include <algorithm>
#include <functional>

#include "reject/effects/apply.hpp"

namespace sectorkit::reject {
namespace {

/// Drops from `paths`, which block the pair, all that it stays blocked without. Each trial costs a
/// build, so long runs are tried first.
std::vector<Listed> keep_needed(std::vector<Listed> paths,
                                const std::function<bool(std::span<const Listed>)>& blocks) {
  for (std::size_t run = std::bit_floor(paths.size()); run != 0; run /= 2) {
    for (std::size_t first = 0; first < paths.size();) {
      std::vector<Listed> rest = paths;
      rest.erase(rest.begin() + first, rest.begin() + std::min(first + run, rest.size()));
      if (!rest.empty() && blocks(rest)) {
        paths = std::move(rest);
      } else {
        first += run;
      }
    }
  }
  return paths;
}

}  // namespace

Explanation explain_pair(const doom::Level& level, std::uint32_t looker, std::uint32_t target,
                         const LevelOptions& options, const SightOptions& sight) {
  check_sector(level, looker);
  check_sector(level, target);
  const Effects effects = resolve_effects(level, options, Purpose::explain);
  const std::array<SectorPair, 1> pair{{{looker, target}}};
  Explanation result;
  if (const RejectTable stored = RejectTable::stored_in(level); stored.has_right_size()) {
    result.is_stored_visible = !stored.hides(looker, target);
  }

  Watch watch{looker, target};
  const LevelSight ruled(level, with_rules(sight, effects.paths));
  BitMatrix visible = ruled.visible();
  std::optional<LevelSight> plain;
  if (visible.test(looker, target)) {
    result.line = ruled.sight_lines(pair)[0];
  } else if (!effects.paths.empty() && plain.emplace(level, sight).visible().test(looker, target)) {
    result.line = plain->sight_lines(pair)[0];
    const auto blocks = [&](std::span<const Listed> paths) {
      return !LevelSight(level, with_rules(sight, paths)).visible().test(looker, target);
    };
    for (const Listed& path : keep_needed(effects.paths, blocks)) {
      watch.hidden_by.push_back(path.option->origin);
    }
  } else {
    SightOptions flat = sight;
    flat.heights = Heights::ignored;
    const LevelSight in_plan(level, flat);
    result.is_hidden_by_heights = in_plan.visible().test(looker, target);
    result.is_walled_off = !result.is_hidden_by_heights;
    if (result.is_hidden_by_heights) result.line = in_plan.sight_lines(pair)[0];
    if (result.line) result.obstacle = (plain ? *plain : ruled).obstacle_on(*result.line);
  }

  apply_effects(visible, level, effects, &watch);
  result.is_visible = visible.test(looker, target);
  result.hidden_by = std::move(watch.hidden_by);
  if (result.is_visible) result.shown_by = watch.shown_by;
  return result;
}

}  // namespace sectorkit::reject
