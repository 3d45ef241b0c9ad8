// Walls hide a pair both ways and never hide a sector from itself, which tells most effects apart.
//
// A table from before the sectors were renumbered gives itself away by erring in both directions:
// it hides pairs that are in view, and shows about as many that are not. Two-way effects cause only
// the first, and a careless builder only the second.

#include "reject/build/stored_effects.hpp"

#include <atomic>
#include <cmath>

#include "base/parallel.hpp"
#include "reject/inspect.hpp"

namespace sectorkit::reject {
namespace {

/// Ordered pairs of different sectors.
struct Mismatch {
  std::uint64_t in_view = 0;
  std::uint64_t stale = 0;       ///< In view, and hidden without the form of an effect.
  std::uint64_t overlooked = 0;  ///< Out of view, and not hidden.

  /// Whether one in so many pairs in view is stale, and the overlooked ones either roughly match
  /// those or outnumber the pairs that are right.
  [[nodiscard]] bool errs_both_ways(std::uint64_t one_in) const {
    return stale != 0 && stale * one_in >= in_view &&
           (3 * overlooked >= 2 * stale || overlooked > in_view - stale);
  }
};

constexpr std::uint64_t stale_share_of_level = 8;
constexpr std::uint64_t stale_share_of_sector = 2;

bool hides_any(const RejectTable& table, const BitMatrix& pairs) {
  for (std::size_t looker = 0; looker < pairs.size(); ++looker) {
    const std::span<const std::uint64_t> row = pairs.row(looker);
    for (std::size_t w = 0; w < row.size(); ++w) {
      if (row[w] != 0 && (row[w] & table.word(looker, w)) != 0) return true;
    }
  }
  return false;
}

}  // namespace

StoredEffects::StoredEffects(RejectTable table, const BitMatrix& in_view)
    : table_(std::move(table)), blind_(table_.sectors()), safe_(table_.sectors()) {
  if (!hides_any(table_, in_view)) return;
  hides_all_ = table_.count() == std::uint64_t{table_.sectors()} * table_.sectors();
  if (hides_all_) {
    stale_ = in_view.count();
    return;
  }
  find_blind_and_safe();
  count_pairs(in_view);
  is_renumbered_ = deliberate_ != 0 && stale_ != 0 && has_other_numbering(in_view);
  if (is_renumbered_) stale_ += std::exchange(deliberate_, 0);
}

void StoredEffects::find_blind_and_safe() {
  const std::size_t sectors = table_.sectors();
  // A sector that a builder overlooked is hidden throughout as well, but always both ways.
  const auto has_effect = [&](std::size_t sector, bool as_looker) {
    for (std::size_t other = 0; other < sectors; ++other) {
      if (as_looker ? table_.is_effect(sector, other) : table_.is_effect(other, sector))
        return true;
    }
    return false;
  };
  std::vector<std::uint64_t> hidden_from_all((sectors + 63) / 64, ~std::uint64_t{0});
  for (std::size_t looker = 0; looker < sectors; ++looker) {
    bool hides_all = true;
    for (std::size_t w = 0; w < hidden_from_all.size(); ++w) {
      const std::uint64_t itself = w == looker / 64 ? std::uint64_t{1} << looker % 64 : 0;
      const std::uint64_t hidden = table_.word(looker, w) | itself;
      hidden_from_all[w] &= hidden;
      hides_all = hides_all && std::cmp_equal(std::countr_one(hidden),
                                              std::min<std::size_t>(64, sectors - 64 * w));
    }
    blind_[looker] = hides_all && has_effect(looker, true);
  }
  for_each_bit(hidden_from_all,
               [&](std::uint32_t target) { safe_[target] = has_effect(target, false); });
}

void StoredEffects::count_pairs(const BitMatrix& in_view) {
  constexpr std::size_t rows_per_task = 512;
  std::atomic<std::uint64_t> all_deliberate = 0;
  std::atomic<std::uint64_t> all_stale = 0;
  parallel_for_ranges(in_view.size(), rows_per_task, [&](std::size_t first, std::size_t last) {
    std::uint64_t with_form = 0;
    std::uint64_t without = 0;
    for (auto a = static_cast<std::uint32_t>(first); a < last; ++a) {
      table_.for_each_hidden(a, in_view.row(a),
                             [&](std::uint32_t b) { ++(has_form(a, b) ? with_form : without); });
    }
    all_deliberate += with_form;
    all_stale += without;
  });
  deliberate_ = all_deliberate;
  stale_ = all_stale;
}

bool StoredEffects::has_other_numbering(const BitMatrix& in_view) const {
  Mismatch of_level;
  std::vector<Mismatch> of_sector(table_.sectors());
  BitMatrix either = table_.to_sight();
  either |= in_view;
  for (std::uint32_t a = 0; a < of_sector.size(); ++a) {
    for_each_bit(either.row(a), [&](std::uint32_t b) {
      if (a == b) return;
      const bool sees = in_view.test(a, b);
      const bool is_stale = table_.hides(a, b) && !has_form(a, b);
      for (Mismatch* mismatch : {&of_level, &of_sector[a], &of_sector[b]}) {
        if (sees) ++mismatch->in_view;
        if (is_stale) ++mismatch->stale;
        // Where an effect hides the way back, this way speaks for both.
        if (!sees) mismatch->overlooked += table_.hides(b, a) ? 2 : 1;
      }
    });
  }
  if (of_level.errs_both_ways(stale_share_of_level)) return true;

  // Only a few sectors may have changed their numbers. That matters if they carry the effects.
  const auto has_moved = [&](std::uint32_t sector) {
    return of_sector[sector].errs_both_ways(stale_share_of_sector);
  };
  std::uint64_t astray = 0;
  for (std::uint32_t a = 0; a < of_sector.size(); ++a) {
    if ((blind_[a] || safe_[a]) && has_moved(a)) return true;
    table_.for_each_hidden(a, in_view.row(a), [&](std::uint32_t b) {
      if (has_form(a, b) && (has_moved(a) || has_moved(b))) ++astray;
    });
  }
  return 2 * astray > deliberate_;
}

bool is_misfit_with_effects(const RejectTable& table) {
  if (table.fits() || table.lump().empty()) return false;
  const auto room =
      static_cast<std::size_t>(std::sqrt(8 * static_cast<double>(table.lump().size())));
  if (room > doom::max_sectors) return true;
  return count_effects({room, table.lump()}) != 0 &&
         (room < table.sectors() || count_effects(table) != 0);
}

}  // namespace sectorkit::reject
