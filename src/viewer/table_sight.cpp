#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "reject/build.hpp"
#include "reject/verify.hpp"
#include "reject/wording.hpp"
#include "viewer/sight_view.hpp"

namespace sectorkit::viewer {
namespace {

using reject::RejectTable;
using reject::Sighting;

class TableSight : public SightView {
 public:
  explicit TableSight(const DoomLevel& doom)
      : doom_(doom),
        stored_(RejectTable::stored_in(doom.level)),
        explainer_(doom.level, doom.options, doom.sight) {
    parallel_for(2, [&](std::size_t turn) {
      if (turn == 0) return explainer_.prepare();
      built_ = build_level(doom.level, doom.options, {doom.sight});
    });
    // Telling a blind spot from what steps hide can take seconds, so clicks do not wait for it.
    search_ = std::async(std::launch::async, [this] {
      set_thread_count(1);
      const Progress progress([this](double) { return !is_closing_; });
      return verify_table(doom_.level, doom_.options, doom_.sight, progress);
    });
  }
  ~TableSight() override { is_closing_ = true; }

  SightSummary summary() override {
    if (search_.valid() && search_.wait_for(patience) == std::future_status::ready) finish_search();
    SightSummary summary{describe_tables(), effects_by_sector(), {}, search_.valid()};
    const auto mark = [&](const Sighting& pair, Mark bit) {
      summary.marks[pair.looker] |= bit;
      summary.marks[pair.target] |= bit;
    };
    for (const Sighting& pair : found_.effects) mark(pair, effect);
    for (const Sighting& pair : found_.blind_spots) {
      mark(pair, blind_spot);
      if (summary.blind_spots.size() < most_listed) {
        summary.blind_spots.push_back({pair.looker, pair.target});
      }
    }
    return summary;
  }

  void finish_search() override {
    if (!search_.valid()) return;
    try {
      found_ = search_.get();
      verdict_ = fmt::format("It has {}.",
                             counted(found_.blind_spots.size() + found_.unlisted, "blind spot"));
    } catch (const InputError& error) {
      verdict_ = fmt::format("It could not be searched for blind spots: {}", error.what());
    }
  }

  std::vector<std::uint8_t> marks(std::uint32_t chosen) override {
    std::vector<std::uint8_t> marks(stored_.sectors());
    for (std::uint32_t other = 0; other < marks.size(); ++other) {
      marks[other] = mark_of(chosen, other, sees) | mark_of(other, chosen, seen);
    }
    const auto settle = [&](const std::vector<Sighting>& pairs, Mark bit) {
      for (const Sighting& pair : pairs) {
        if (pair.looker != chosen && pair.target != chosen) continue;
        std::uint8_t& mark = marks[pair.looker == chosen ? pair.target : pair.looker];
        mark = static_cast<std::uint8_t>((mark & ~stored_hidden) | bit);
      }
    };
    settle(found_.effects, effect);
    settle(found_.blind_spots, blind_spot);
    return marks;
  }

  Reason why(std::uint32_t looker, std::uint32_t target) override {
    reject::Explanation why = explainer_.explain(looker, target);
    const bool is_kept_effect = why.is_visible && built_.table.hides(looker, target);
    const auto spot = std::ranges::find_if(found_.blind_spots, [&](const Sighting& pair) {
      return std::minmax(pair.looker, pair.target) == std::minmax(looker, target);
    });
    const bool is_blind_spot = why.is_visible && spot != found_.blind_spots.end();
    // The search's line also clears the floors and ceilings.
    if (is_blind_spot && spot->looker == looker) why.line = spot->line;
    if (is_kept_effect) why.is_visible = false;

    Reason reason{describe(looker, target, why), why.is_visible, places_of(why.line)};
    if (is_kept_effect)
      reason.sentences.emplace_back("The stored table hides the pair one way: an effect.");
    if (is_blind_spot)
      reason.sentences.back() = "Yet the stored table hides the pair: a blind spot.";
    if (why.obstacle) {
      add_line(reason.obstacle,
               doom_.level.segment_of(doom_.level.linedefs[why.obstacle->linedef]));
    }
    return reason;
  }

 private:
  static constexpr std::chrono::milliseconds patience{5};
  static constexpr std::size_t most_listed = 200;

  const BitMatrix& in_view() override { return explainer_.plain().visible; }
  std::vector<std::optional<reject::SightLine>> lines(Pairs pairs) override {
    return explainer_.plain().sight.sight_lines(pairs);
  }

  /// For one direction, which `way` names.
  std::uint8_t mark_of(std::uint32_t looker, std::uint32_t target, Mark way) {
    const bool is_hidden = built_.table.hides(looker, target);
    std::uint8_t mark = is_hidden ? 0 : way;
    if (is_hidden == in_view().test(looker, target)) mark |= effect;
    // A table that hides nothing would differ nearly everywhere.
    if (has_table() && is_hidden != stored_.hides(looker, target)) {
      mark |= is_hidden ? stored_open : stored_hidden;
    }
    return mark;
  }

  std::vector<std::uint8_t> effects_by_sector() {
    std::vector<std::uint8_t> marks(stored_.sectors());
    for (std::uint32_t looker = 0; looker < marks.size(); ++looker) {
      built_.table.for_each_hidden(looker, in_view().row(looker), [&](std::uint32_t target) {
        marks[looker] = marks[target] = effect;
      });
    }
    return marks;
  }

  [[nodiscard]] bool has_table() const {
    return stored_.has_right_size() && built_.change.hidden_before != 0;
  }

  [[nodiscard]] Sentences describe_tables() const {
    const auto share = [&](std::uint64_t hidden) {
      return reject::efficiency(hidden, stored_.sectors());
    };
    Sentences said{
        fmt::format("A new table hides {:.1f}% of all pairs.", share(built_.change.hidden_after))};
    if (has_table()) {
      said[0] += fmt::format(" The stored one hides {:.1f}%.", share(built_.change.hidden_before));
      said.push_back(verdict_);
    } else {
      said[0] += stored_.has_right_size() ? " The stored one hides nothing."
                                          : " The stored one is missing or has the wrong size.";
    }
    said.push_back(doom_.machinery.rules().describe() + ".");
    return said;
  }

  const DoomLevel& doom_;
  RejectTable stored_;
  reject::Explainer explainer_;
  reject::BuiltLevel built_;
  reject::Verification found_;
  std::string verdict_ = "Searching it for blind spots…";
  std::atomic<bool> is_closing_ = false;
  /// Last, as its destructor waits for the search.
  std::future<reject::Verification> search_;
};

}  // namespace

std::unique_ptr<SightView> table_sight(const DoomLevel& level) {
  return std::make_unique<TableSight>(level);
}

}  // namespace sectorkit::viewer
