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

  const LevelSight sight(level, sight_options);
  result.notices = sight.notices();
  const BitMatrix in_view = sight.visible(progress);
  std::optional<BitMatrix> with_options;
  if (!options.list.empty()) {
    with_options = effects.paths.empty()
                       ? in_view
                       : LevelSight(level, with_rules(sight_options, effects.paths)).visible();
    apply_effects(*with_options, level, effects);
  }
  const BitMatrix& expected = with_options ? *with_options : in_view;

  EffectForms forms(stored);
  std::vector<SectorPair> pairs;
  std::vector<SectorPair> effect_pairs;
  for (std::uint32_t a = 0; a < stored.sectors(); ++a) {
    stored.for_each_hidden(a, in_view.row(a), [&](std::uint32_t b) {
      if (!expected.test(a, b)) {
        ++result.deliberate;
      } else if (forms.is_effect(a, b)) {
        ++result.deliberate;
        if (a != b && effect_pairs.size() < max_sightings) effect_pairs.push_back({a, b});
      } else if (a > b && expected.test(b, a)) {
        return;  // Its mirror image stands for it.
      } else if (pairs.size() < max_sightings) {
        pairs.push_back({a, b});
      } else {
        ++result.unlisted;
      }
    });
  }
  const std::size_t suspects = pairs.size();
  pairs.insert(pairs.end(), effect_pairs.begin(), effect_pairs.end());
  const std::vector<Sighting> sightings = find_sightings(sight, pairs);
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    if (sightings[i].line)
      (i < suspects ? result.blind_spots : result.effects).push_back(sightings[i]);
  }
  result.doubtful = suspects - result.blind_spots.size();
  return result;
}

}  // namespace sectorkit::reject
