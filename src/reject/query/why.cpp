#include "reject/query/why.hpp"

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
  const Effects effects = resolve_effects(level, options);
  return Explainer(level, options, with_focus(sight, {looker, target}, effects))
      .explain(looker, target);
}

bool would_steps_hide(const doom::Level& level, std::uint32_t looker, std::uint32_t target,
                      const LevelOptions& options, SightOptions sight) {
  sight.heights = Heights::tight;
  const Effects effects = resolve_effects(level, options);
  if (effects.start) return false;
  const LevelSight tight(level,
                         with_rules(with_focus(sight, {looker, target}, effects), effects.paths));
  // Most pairs have a line, which is far quicker to find than a table.
  const SectorPair pair{looker, target};
  if (tight.sight_lines({&pair, 1})[0]) return false;
  BitMatrix visible = tight.visible();
  apply_effects(visible, level, effects);
  return !visible.test(looker, target);
}

Explainer::Explainer(const doom::Level& level, const LevelOptions& options, SightOptions sight)
    : level_(level),
      sight_(std::move(sight)),
      has_options_(!options.list.empty()),
      effects_(resolve_effects(level, options)) {}

const Explainer::View& Explainer::plain(const Progress& progress) {
  return plain_ ? *plain_ : plain_.emplace(level_, sight_, progress);
}

const Explainer::View& Explainer::ruled(const Progress& progress) {
  if (effects_.paths.empty()) return plain(progress);
  return ruled_ ? *ruled_ : ruled_.emplace(level_, with_rules(sight_, effects_.paths), progress);
}

const Explainer::View& Explainer::in_plan(const Progress& progress) {
  if (!plain().sight.uses_heights()) return plain();
  SightOptions flat = sight_;
  flat.heights = Heights::ignored;
  const std::scoped_lock lock(in_plan_mutex_);
  return in_plan_ ? *in_plan_ : in_plan_.emplace(level_, flat, progress);
}

Explanation Explainer::explain(std::uint32_t looker, std::uint32_t target) {
  check_sector(level_, looker);
  check_sector(level_, target);
  const std::array<SectorPair, 1> pair{{{looker, target}}};
  Explanation result;
  if (const RejectTable stored = RejectTable::stored_in(level_); stored.fits()) {
    result.is_stored_visible = !stored.hides(looker, target);
  }

  PairTrace watch{looker, target};
  const bool starts_visible = effects_.start ? !effects_.start->hides(looker, target)
                                             : ruled().visible.test(looker, target);
  if (effects_.start && starts_visible != plain().visible.test(looker, target)) {
    if (starts_visible) {
      watch.shown_by = effects_.noprocess->origin;
    } else {
      watch.hidden_by.push_back(effects_.noprocess->origin);
      result.line = plain().sight.sight_lines(pair)[0];
    }
  } else if (starts_visible) {
    result.line = ruled().sight.sight_lines(pair)[0];
  } else if (plain().visible.test(looker, target)) {
    result.line = plain().sight.sight_lines(pair)[0];
    const auto blocks = [&](std::span<const Listed> paths) {
      const SightOptions focused = with_focus(sight_, {looker, target}, effects_);
      return !LevelSight(level_, with_rules(focused, paths)).visible().test(looker, target);
    };
    for (const Listed& path : keep_needed(effects_.paths, blocks)) {
      watch.hidden_by.push_back(path.option->origin);
    }
  } else {
    result.is_hidden_by_heights = in_plan().visible.test(looker, target);
    result.is_walled_off = !result.is_hidden_by_heights;
    if (result.is_hidden_by_heights) result.line = in_plan().sight.sight_lines(pair)[0];
    if (result.line) result.obstacle = plain().sight.obstacle_on(*result.line);
  }

  result.is_visible = starts_visible;
  if (!has_options_ && effects_.paths.empty()) return result;
  BitMatrix visible = effects_.start ? effects_.start->to_sight() : ruled().visible;
  apply_effects(visible, level_, effects_, &watch);
  result.is_visible = visible.test(looker, target);
  result.hidden_by = std::move(watch.hidden_by);
  if (result.is_visible) result.shown_by = watch.shown_by;
  return result;
}

}  // namespace sectorkit::reject
