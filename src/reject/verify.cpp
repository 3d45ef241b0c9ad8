#include "reject/verify.hpp"

#include <algorithm>

#include "reject/effects/apply.hpp"

namespace sectorkit::reject {
namespace {

/// Tells effects from blind spots by their form.
class EffectForms {
 public:
  explicit EffectForms(const RejectTable& table)
      : table_(table), blind_(table.sectors()), safe_(table.sectors()) {}

  [[nodiscard]] bool is_effect(std::uint32_t a, std::uint32_t b) {
    return table_.is_effect(a, b) ||
           ((is_shut(a, true) || is_shut(b, false)) && (is_shut(b, true) || is_shut(a, false)));
  }

 private:
  /// Whether a sector's row, or else its column, hides all others, and some of them one way. A
  /// sector that a builder overlooked is hidden both ways throughout.
  bool is_shut(std::uint32_t sector, bool by_row) {
    std::optional<bool>& known = (by_row ? blind_ : safe_)[sector];
    if (known) return *known;
    known = false;
    bool has_effect = false;
    for (std::uint32_t other = 0; other < table_.sectors(); ++other) {
      const std::uint32_t looker = by_row ? sector : other;
      const std::uint32_t target = by_row ? other : sector;
      if (other != sector && !table_.hides(looker, target)) return false;
      has_effect = has_effect || table_.is_effect(looker, target);
    }
    known = has_effect;
    return has_effect;
  }

  const RejectTable& table_;
  std::vector<std::optional<bool>> blind_;
  std::vector<std::optional<bool>> safe_;
};

/// What a table hides that one kind of sight leaves in view.
struct Search {
  Search(const doom::Level& level, const Effects& effects, const SightOptions& options,
         const Progress& progress);

  LevelSight sight;
  std::uint64_t deliberate = 0;
  std::uint64_t suspect_count = 0;
  std::vector<SectorPair> suspects;  ///< The first of them.
  std::vector<SectorPair> by_form;
  Numbers involved;  ///< The sectors of all pairs that are hidden and in view.
};

Search::Search(const doom::Level& level, const Effects& effects, const SightOptions& options,
               const Progress& progress)
    : sight(level, options) {
  const BitMatrix in_view = sight.visible(progress);
  BitMatrix expected = effects.paths.empty()
                           ? in_view
                           : LevelSight(level, with_rules(options, effects.paths)).visible();
  apply_effects(expected, level, effects);

  const RejectTable stored = RejectTable::stored_in(level);
  EffectForms forms(stored);
  std::vector<bool> is_involved(stored.sectors());
  for (std::uint32_t a = 0; a < stored.sectors(); ++a) {
    stored.for_each_hidden(a, in_view.row(a), [&](std::uint32_t b) {
      for (const std::uint32_t sector : {a, b}) {
        if (!is_involved[sector]) involved.push_back(sector);
        is_involved[sector] = true;
      }
      if (!expected.test(a, b)) {
        ++deliberate;
      } else if (forms.is_effect(a, b)) {
        ++deliberate;
        if (a != b && by_form.size() < max_sightings) by_form.push_back({a, b});
      } else if (a < b || !expected.test(b, a)) {
        if (++suspect_count <= max_sightings) suspects.push_back({a, b});
      }
    });
  }
}

}  // namespace

Verification verify_table(const doom::Level& level, const LevelOptions& options,
                          const SightOptions& sight_options, const Progress& progress) {
  const Effects effects = resolve_effects(level, options, Purpose::explain);
  const RejectTable stored = RejectTable::stored_in(level);
  Verification result;
  if (!stored.has_right_size()) {
    const bool may_lack = level.format == doom::Format::udmf && stored.lump().empty();
    result.size = may_lack ? Verification::Size::optional : Verification::Size::wrong;
  }
  if (!stored.has_right_size() || stored.count() == 0) {
    progress.advance(1);
    return result;
  }

  // Steps cost far more than walls, so they are asked only about a table that is under suspicion.
  SightOptions settings = sight_options;
  settings.heights = std::min(settings.heights, Heights::closed_lines);
  std::optional<Search> search(std::in_place, level, effects, settings, progress.part(0.1));
  if (const std::uint64_t in_plan = search->suspect_count;
      in_plan != 0 && settings.heights != Heights::ignored) {
    settings = with_focus(settings, search->involved, effects);
    settings.heights = Heights::tight;
    search.emplace(level, effects, settings, progress.part(0.9));
    result.hidden_by_heights = in_plan - std::min(in_plan, search->suspect_count);
  } else {
    progress.advance(0.9);
  }
  result.notices = search->sight.notices();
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
