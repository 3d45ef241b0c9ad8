#include "reject/build.hpp"

#include <fmt/core.h>

#include "base/sorted.hpp"
#include "base/text.hpp"
#include "reject/effects/apply.hpp"
#include "reject/stored_effects.hpp"

namespace sectorkit::reject {
namespace {

/// Counts what `stored` hides of `visible`, and takes its effects out of that if they are kept.
void compare_with_stored(BitMatrix& visible, const RejectTable& stored, bool keep_effects,
                         TableChange& change) {
  if (!stored.fits()) {
    change.has_stray_effects = is_misfit_with_effects(stored);
    return;
  }
  const StoredEffects effects(stored, visible);
  (keep_effects ? change.effects_kept : change.effects_dropped) = effects.deliberate();
  change.revealed = effects.stale();
  change.has_stray_effects = effects.is_renumbered();
  if (change.effects_kept == 0) return;
  for (std::uint32_t looker = 0; looker < visible.size(); ++looker) {
    stored.for_each_hidden(looker, visible.row(looker), [&](std::uint32_t target) {
      if (effects.is_deliberate(looker, target)) visible.set(looker, target, false);
    });
  }
}

std::vector<SectorPair> pairs_seen_from(Numbers lookers, const BitMatrix& visible) {
  sort_without_repeats(lookers);
  std::vector<SectorPair> pairs;
  for (const std::uint32_t looker : lookers) {
    for_each_bit(visible.row(looker), [&](std::uint32_t target) {
      if (target != looker && pairs.size() < max_sightings) pairs.push_back({looker, target});
    });
  }
  return pairs;
}

void note_change(BuiltLevel& built, bool has_options_file) {
  const TableChange& change = built.change;
  if (change.effects_kept != 0) {
    built.notices.push_back(
        fmt::format("kept the stored table's effects ({}); --discard-effects drops them",
                    counted(change.effects_kept, "pair")));
  }
  if (change.effects_dropped != 0) {
    built.notices.push_back(fmt::format("dropped the stored table's effects ({}){}",
                                        counted(change.effects_dropped, "pair"),
                                        has_options_file ? ", as the options replace them" : ""));
  }
  if (change.has_stray_effects) {
    built.notices.emplace_back(
        "the stored table was made for another numbering of the sectors, so its effects are not "
        "kept");
  }
  if (change.revealed != 0) {
    built.notices.push_back(fmt::format("revealed {} in view that the stored table hid",
                                        counted(change.revealed, "pair")));
  }
}

}  // namespace

BuiltLevel build_level(const doom::Level& level, const LevelOptions& options,
                       const BuildSettings& settings, const Progress& progress) {
  const Effects effects = resolve_effects(level, options);
  BuiltLevel built{.notices = effects.notices};
  for (const doom::Flaw& flaw : level.flaws) built.notices.push_back(flaw.message);
  std::optional<LevelSight> sight;
  BitMatrix visible;
  if (effects.start) {
    visible = effects.start->to_sight();
    progress.advance(1);
  } else if (settings.known != nullptr) {
    visible = *settings.known;
    progress.advance(1);
  } else {
    sight.emplace(level, with_rules(settings.sight, effects.paths));
    visible = sight->visible(progress);
    built.game = sight->game();
    built.notices.insert(built.notices.end(), sight->notices().begin(), sight->notices().end());
  }
  apply_effects(visible, level, effects);

  const RejectTable stored = RejectTable::stored_in(level);
  built.change.hidden_before = stored.count();
  if (built.change.hidden_before != 0 || !stored.fits()) {
    const bool keep_effects = !options.has_file && !settings.discard_effects;
    compare_with_stored(visible, stored, keep_effects, built.change);
    note_change(built, options.has_file);
  }
  if (sight) built.traced = find_sightings(*sight, pairs_seen_from(effects.traced, visible));
  if (built.traced.size() == max_sightings) {
    built.notices.push_back(fmt::format("TRACE stops at the limit of {} lines", max_sightings));
  }
  if (effects.report != nullptr) {
    built.far_pairs = Blob::own(report_far_pairs(visible, level, effects));
  }
  built.table = RejectTable::from_sight(std::move(visible));
  built.change.hidden_after = built.table.count();
  return built;
}

}  // namespace sectorkit::reject
