#include "reject/build/build.hpp"

#include <fmt/core.h>

#include "base/sorted.hpp"
#include "base/text.hpp"
#include "reject/build/stored_effects.hpp"
#include "reject/effects/apply.hpp"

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
  change.hid_all = effects.hides_all();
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

/// Applies the options, and then the stored table's effects if they are kept.
TableChange add_effects(BitMatrix& visible, const doom::Level& level, const Effects& effects,
                        bool keep_stored) {
  apply_effects(visible, level, effects);
  const RejectTable stored = RejectTable::stored_in(level);
  TableChange change{.hidden_before = stored.count()};
  if (change.hidden_before != 0 || !stored.fits())
    compare_with_stored(visible, stored, keep_stored, change);
  return change;
}

void take_table(BuiltLevel& built, BitMatrix visible) {
  built.table = RejectTable::from_sight(std::move(visible));
  built.change.hidden_after = built.table.count();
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
  } else {
    sight.emplace(level, with_rules(settings.sight, effects.paths));
    visible = sight->visible(progress);
    built.game = sight->game();
    built.notices.insert(built.notices.end(), sight->notices().begin(), sight->notices().end());
  }
  built.change =
      add_effects(visible, level, effects, !options.has_file && !settings.discard_effects);
  if (sight) built.traced = find_sightings(*sight, pairs_seen_from(effects.traced, visible));
  if (built.traced.size() == max_sightings) {
    built.notices.push_back(fmt::format("TRACE stops at the limit of {} lines", max_sightings));
  }
  if (effects.report != nullptr) {
    built.far_pairs = Blob::own(report_far_pairs(visible, level, effects));
  }
  take_table(built, std::move(visible));
  return built;
}

std::vector<std::string> all_notices(const BuiltLevel& level, bool discards_effects,
                                     std::string_view how_to_discard) {
  std::vector<std::string> notices = level.notices;
  const TableChange& change = level.change;
  if (change.effects_kept != 0) {
    notices.push_back(fmt::format("kept the stored table's effects ({}){}",
                                  counted(change.effects_kept, "pair"), how_to_discard));
  }
  if (change.effects_dropped != 0) {
    notices.push_back(fmt::format("dropped the stored table's effects ({}){}",
                                  counted(change.effects_dropped, "pair"),
                                  discards_effects ? "" : ", as the options replace them"));
  }
  if (change.has_stray_effects) {
    notices.emplace_back(
        "the stored table was made for another numbering of the sectors, so its effects are not "
        "kept");
  }
  if (change.hid_all)
    notices.emplace_back(
        "dropped the stored table, which hid every pair and so blinded all monsters");
  if (change.revealed != 0) {
    notices.push_back(fmt::format("revealed {} in view that the stored table hid",
                                  counted(change.revealed, "pair")));
  }
  return notices;
}

BuiltLevel table_from_sight(const doom::Level& level, BitMatrix visible,
                            const LevelOptions& options) {
  const Effects effects = resolve_effects(level, options);
  if (effects.start) visible = effects.start->to_sight();
  BuiltLevel built{.change = add_effects(visible, level, effects, !options.has_file)};
  take_table(built, std::move(visible));
  return built;
}

}  // namespace sectorkit::reject
