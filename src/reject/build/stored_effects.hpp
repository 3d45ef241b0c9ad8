#pragma once

#include <vector>

#include "reject/table.hpp"

namespace sectorkit::reject {

/// Tells a stored table's effects from its blind spots, by their form. What `verify_table` calls
/// deliberate for this reason, `build_level` hands on.
///
/// A pair has the form of an effect if it is hidden one way or from itself, or if each way is
/// accounted for by a sector that is wholly blind or wholly safe and has such pairs too. A table
/// that hides every pair is a play-test, not a design, and has no effects.
class StoredEffects {
 public:
  /// `table` must fit its level. `in_view` is what a new table would leave visible.
  StoredEffects(RejectTable table, const BitMatrix& in_view);

  /// For a pair that the table hides.
  [[nodiscard]] bool is_deliberate(std::uint32_t looker, std::uint32_t target) const {
    return !is_renumbered_ && !hides_all_ && has_form(looker, target);
  }
  /// All such pairs among those that the table hides.
  [[nodiscard]] BitMatrix deliberate_among(BitMatrix pairs) const;

  /// Whether the table plainly belongs to another numbering of the sectors, effects or not.
  /// `in_view` is as before.
  [[nodiscard]] bool has_other_numbering(const BitMatrix& in_view) const;
  /// Whether the table has effects, but plainly belongs to another numbering of the sectors. None
  /// of its pairs is deliberate then.
  [[nodiscard]] bool is_renumbered() const { return is_renumbered_; }

  /// Whether the table hides every pair, and some of those are in view.
  [[nodiscard]] bool hides_all() const { return hides_all_; }

  /// Of the ordered pairs that are hidden and in view, how many are deliberate, and how many not.
  [[nodiscard]] std::uint64_t deliberate() const { return deliberate_; }
  [[nodiscard]] std::uint64_t stale() const { return stale_; }

 private:
  [[nodiscard]] bool has_form(std::uint32_t a, std::uint32_t b) const {
    return table_.is_effect(a, b) || ((blind_[a] || safe_[b]) && (blind_[b] || safe_[a]));
  }
  void find_blind_and_safe();
  [[nodiscard]] BitMatrix hidden_among(const BitMatrix& pairs) const;
  void keep_those_with_form(BitMatrix& hidden) const;

  RejectTable table_;
  std::vector<bool> blind_;
  std::vector<bool> safe_;
  std::uint64_t deliberate_ = 0;
  std::uint64_t stale_ = 0;
  bool is_renumbered_ = false;
  bool hides_all_ = false;
};

/// Whether a table that does not fit its level has effects, when it is read for as many sectors as
/// it has room for, or for fewer if the level has fewer.
[[nodiscard]] bool is_misfit_with_effects(const RejectTable& table);

}  // namespace sectorkit::reject
