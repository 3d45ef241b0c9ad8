#include "reject/query/why.hpp"

#include <algorithm>
#include <functional>
#include <map>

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

BitMatrix Explainer::before_effects() {
  return effects_.start ? effects_.start->to_sight() : ruled().visible;
}

const BitMatrix& Explainer::touched() {
  if (touched_) return *touched_;
  BitMatrix touched(level_.sectors.size());
  if (!has_options_ && effects_.paths.empty()) return touched_.emplace(std::move(touched));
  // An option that hides a pair is named even if walls do too, or a later option shows it again.
  Effects hiding = effects_;
  hiding.includes.clear();
  touched.invert();
  apply_effects(touched, level_, hiding);
  touched.invert();
  const auto add_changes = [&](const BitMatrix& visible) {
    const BitMatrix& in_view = plain().visible;
    for (std::size_t row = 0; row < touched.size(); ++row) {
      for (std::size_t i = 0; i < touched.words_per_row(); ++i)
        touched.row(row)[i] |= visible.row(row)[i] ^ in_view.row(row)[i];
    }
  };
  BitMatrix visible = before_effects();
  add_changes(visible);
  add_changes(ruled().visible);
  apply_effects(visible, level_, effects_);
  add_changes(visible);
  return touched_.emplace(std::move(touched));
}

Explanation Explainer::explain(std::uint32_t looker, std::uint32_t target) {
  const SectorPair pair{looker, target};
  return std::move(explain({&pair, 1})[0]);
}

std::vector<Explanation> Explainer::explain(std::span<const SectorPair> pairs) {
  const RejectTable stored = RejectTable::stored_in(level_);
  const bool has_effects = has_options_ || !effects_.paths.empty();
  std::vector<Explanation> results(pairs.size());
  std::map<const View*, std::vector<std::size_t>> by_view;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [looker, target] = pairs[i];
    check_sector(level_, looker);
    check_sector(level_, target);
    if (stored.fits()) results[i].is_stored_visible = !stored.hides(looker, target);
    const bool applies = has_effects && (pairs.size() == 1 || touched().test(looker, target));
    if (const View* const view = judge(pairs[i], applies, results[i])) by_view[view].push_back(i);
  }
  for (const auto& [view, members] : by_view) {
    std::vector<SectorPair> sought;
    for (const std::size_t i : members) sought.push_back(pairs[i]);
    const std::vector<std::optional<SightLine>> lines = view->sight.sight_lines(sought);
    for (std::size_t i = 0; i < lines.size(); ++i) results[members[i]].line = lines[i];
  }
  for (Explanation& result : results) {
    if (result.is_hidden_by_heights && result.line)
      result.obstacle = plain().sight.obstacle_on(*result.line);
  }
  return results;
}

const Explainer::View* Explainer::judge(SectorPair pair, bool applies_effects,
                                        Explanation& result) {
  const std::uint32_t looker = pair[0];
  const std::uint32_t target = pair[1];
  const View* has_line = nullptr;
  PairTrace watch{looker, target};
  const bool starts_visible = effects_.start ? !effects_.start->hides(looker, target)
                                             : ruled().visible.test(looker, target);
  if (effects_.start && starts_visible != plain().visible.test(looker, target)) {
    if (starts_visible) {
      watch.shown_by = effects_.noprocess->origin;
    } else {
      watch.hidden_by.push_back(effects_.noprocess->origin);
      has_line = &plain();
    }
  } else if (starts_visible) {
    has_line = &ruled();
  } else if (plain().visible.test(looker, target)) {
    has_line = &plain();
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
    if (result.is_hidden_by_heights) has_line = &in_plan();
  }

  result.is_visible = starts_visible;
  if (!applies_effects) return has_line;
  BitMatrix visible = before_effects();
  apply_effects(visible, level_, effects_, &watch);
  result.is_visible = visible.test(looker, target);
  result.hidden_by = std::move(watch.hidden_by);
  if (result.is_visible) result.shown_by = watch.shown_by;
  return has_line;
}

}  // namespace sectorkit::reject
