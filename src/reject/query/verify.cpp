// Builds the level's sight afresh and compares the stored table with it. A pair that is hidden and
// in view is deliberate if the options ask for it or it has the form of an effect. For the others,
// it looks for a sight line as proof.

#include "reject/query/verify.hpp"

#include <algorithm>

#include "reject/build/stored_effects.hpp"
#include "reject/effects/apply.hpp"

namespace sectorkit::reject {
namespace {

/// What a table hides that one kind of sight leaves in view.
struct Search {
  Search(const doom::Level& level, const Effects& effects, const SightOptions& options,
         const Progress& progress, std::optional<StoredEffects> known_forms = {});

  LevelSight sight;
  BitMatrix in_view;
  BitMatrix expected;  ///< What is in view after the options.
  std::optional<StoredEffects> forms;
  std::uint64_t deliberate = 0;
  std::uint64_t suspect_count = 0;
  std::vector<SectorPair> suspects;  ///< The first of them.
  std::vector<SectorPair> by_form;
  Numbers involved;  ///< The sectors of all pairs that are hidden and in view.
};

Search::Search(const doom::Level& level, const Effects& effects, const SightOptions& options,
               const Progress& progress, std::optional<StoredEffects> known_forms)
    : sight(level, options),
      in_view(sight.visible(progress)),
      expected(effects.paths.empty()
                   ? in_view
                   : LevelSight(level, with_rules(options, effects.paths)).visible()),
      forms(std::move(known_forms)) {
  apply_effects(expected, level, effects);

  const RejectTable stored = RejectTable::stored_in(level);
  if (!forms) forms.emplace(stored, expected);
  std::vector<bool> is_involved(stored.sectors());
  for (std::uint32_t a = 0; a < stored.sectors(); ++a) {
    stored.for_each_hidden(a, in_view.row(a), [&](std::uint32_t b) {
      for (const std::uint32_t sector : {a, b}) {
        if (!is_involved[sector]) involved.push_back(sector);
        is_involved[sector] = true;
      }
      if (!expected.test(a, b)) {
        ++deliberate;
      } else if (forms->is_deliberate(a, b)) {
        ++deliberate;
        if (a != b && by_form.size() < max_sightings) by_form.push_back({a, b});
      } else if (a < b || !expected.test(b, a) || !stored.hides(b, a)) {
        if (++suspect_count <= max_sightings) suspects.push_back({a, b});
      }
    });
  }
}

void find_lost_effects(const doom::Level& level, const LevelOptions& options,
                       const Effects& allowed, const Search& search, Verification& result) {
  BitMatrix lost = RejectTable::stored_in(level).to_sight();
  lost &= search.in_view;
  if (allowed.noprocess == nullptr) {
    lost -= search.expected;
  } else {
    BitMatrix expected = search.in_view;
    apply_effects(expected, level, resolve_effects(level, options, Purpose::require));
    lost -= expected;
  }
  result.lost = lost.count();
  for (std::uint32_t looker = 0; looker < lost.size(); ++looker) {
    for_each_bit(lost.row(looker), [&](std::uint32_t target) {
      if (result.lost_pairs.size() < max_sightings) result.lost_pairs.push_back({looker, target});
    });
  }
}

}  // namespace

Verification verify_table(const doom::Level& level, const LevelOptions& options,
                          const SightOptions& sight_options, const Progress& progress) {
  const Effects effects = resolve_effects(level, options, Purpose::allow);
  const RejectTable stored = RejectTable::stored_in(level);
  Verification result;
  if (!stored.fits()) {
    const bool may_lack = level.format == doom::Format::udmf && stored.lump().empty();
    result.size = may_lack ? Verification::Size::optional : Verification::Size::wrong;
  }
  if (result.size == Verification::Size::wrong || (stored.count() == 0 && options.list.empty())) {
    progress.advance(1);
    return result;
  }

  // Steps cost far more than walls, so they are asked only about a table that is under suspicion.
  SightOptions settings = sight_options;
  settings.heights = std::min(settings.heights, Heights::closed_lines);
  std::optional<Search> search(std::in_place, level, effects, settings, progress.part(0.1));
  if (!options.list.empty()) {
    // A table that was built alone lacks the builder effects, so those are not required.
    LevelOptions own = options;
    own.heeds_builder_effects = false;
    const Effects asked = resolve_effects(level, own, Purpose::allow);
    std::optional<Search> again;
    if (asked.paths.size() != effects.paths.size())
      again.emplace(level, asked, settings, Progress());
    find_lost_effects(level, own, asked, again ? *again : *search, result);
  }
  if (const std::uint64_t in_plan = search->suspect_count;
      in_plan != 0 && settings.heights != Heights::ignored) {
    settings = with_focus(settings, search->involved, effects);
    settings.heights = Heights::tight;
    std::optional<StoredEffects> forms = std::move(search->forms);
    search.emplace(level, effects, settings, progress.part(0.9), std::move(forms));
    result.hidden_by_heights = in_plan - std::min(in_plan, search->suspect_count);
  } else {
    progress.advance(0.9);
  }
  result.notices = search->sight.notices();
  if (search->forms->is_renumbered()) {
    result.notices.emplace_back("the table was made for another numbering of the sectors");
  }
  if (search->forms->hides_all())
    result.notices.emplace_back("the table hides every pair, so all monsters are blind");
  result.deliberate = search->deliberate;

  const std::size_t suspects = search->suspects.size();
  std::vector<SectorPair> pairs = search->suspects;
  pairs.insert(pairs.end(), search->by_form.begin(), search->by_form.end());
  const std::vector<Sighting> sightings = find_sightings(search->sight, pairs);
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    if (!sightings[i].line) continue;
    (i < suspects ? result.blind_spots : result.effects).push_back(sightings[i]);
  }
  result.unlisted = search->suspect_count - suspects;
  result.doubtful = suspects - result.blind_spots.size();
  return result;
}

}  // namespace sectorkit::reject
