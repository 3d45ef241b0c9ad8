#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "reject/build/build.hpp"
#include "reject/query/verify.hpp"
#include "reject/query/wording.hpp"
#include "sectorkit/error.hpp"
#include "viewer/session/sight_view.hpp"
#include "viewer/session/table_marks.hpp"

namespace sectorkit::viewer {
namespace {

using reject::RejectTable;
using reject::Sighting;

/// A sector that the search of the stored table has something to say about, for another one.
struct MarkedSector {
  std::uint32_t sector = 0;
  Mark mark = effect;
};

Lists<MarkedSector> remarks_by_sector(const reject::Verification& found, std::size_t sectors) {
  return Lists<MarkedSector>::gather(sectors, [&](const auto& file) {
    for (const Mark mark : {effect, blind_spot}) {
      for (const Sighting& pair : mark == effect ? found.effects : found.blind_spots) {
        file(pair.looker, {pair.target, mark});
        file(pair.target, {pair.looker, mark});
      }
    }
  });
}

class TableSight : public SightView {
 public:
  TableSight(const OpenLevel& level, const Progress& progress)
      : level_(level),
        stored_(RejectTable::stored_in(level.stored())),
        explainer_(level.stored(), level.options(), level.sight_options()),
        plain_(explainer_.plain(progress)),
        built_(
            table_from_sight(level.stored(), explainer_.ruled(progress).visible, level.options())),
        // A table that hides nothing would differ nearly everywhere.
        marks_(plain_.visible, built_.table, has_table() ? stored_ : RejectTable()),
        remarks_(remarks_by_sector(found_, stored_.sectors())) {}
  ~TableSight() override { is_closing_ = true; }

  SightSummary summary() override {
    if (!verdict_ && !search_.valid()) start_search();
    if (!verdict_ && search_.wait_for(patience) == std::future_status::ready) finish_search();
    SightSummary summary{describe_tables(), marks_.effects(), {}, !verdict_};
    for (const MarkedSector& remark : remarks_.values())
      summary.marks[remark.sector] |= remark.mark;
    for (const Sighting& pair : found_.blind_spots) {
      if (summary.blind_spots.size() == most_listed) break;
      summary.blind_spots.push_back({pair.looker, pair.target});
    }
    return summary;
  }

  void finish_search() override {
    if (verdict_) return;
    try {
      found_ = search_.valid()
                   ? search_.get()
                   : verify_table(level_.stored(), level_.options(), level_.sight_options());
      remarks_ = remarks_by_sector(found_, stored_.sectors());
      const std::uint64_t count = found_.blind_spots.size() + found_.unlisted;
      verdict_ = count == 0 ? "It has no blind spots."
                            : fmt::format("It has {}.", counted(count, "blind spot"));
    } catch (const InputError& error) {
      verdict_ = fmt::format("It could not be searched for blind spots: {}", error.what());
    }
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

    Reason reason{describe(looker, target, why), why.is_visible, coordinates_of(why.line)};
    if (is_kept_effect)
      reason.sentences.emplace_back("The stored table hides the pair one way: an effect.");
    if (is_blind_spot)
      reason.sentences.back() = "Yet the stored table hides the pair: a blind spot.";
    if (why.obstacle) {
      add_line(reason.obstacle,
               level_.stored().segment_of(level_.stored().linedefs[why.obstacle->linedef]));
    }
    return reason;
  }

 private:
  static constexpr std::chrono::milliseconds patience{5};
  static constexpr std::size_t most_listed = 200;

  /// Telling a blind spot from what steps hide can take seconds, so clicks do not wait for it.
  void start_search() {
    search_ = std::async(std::launch::async, [this] {
      set_thread_count(1);
      const Progress progress([this](double) { return !is_closing_; });
      explainer_.in_plan(progress);
      return verify_table(level_.stored(), level_.options(), level_.sight_options(), progress);
    });
  }

  const BitMatrix& in_view() const override { return plain_.visible; }
  std::vector<std::optional<reject::SightLine>> lines(Pairs pairs) const override {
    return plain_.sight.sight_lines(pairs);
  }

  void mark(std::uint32_t chosen, std::span<MarkBlock> blocks) const override {
    marks_.mark(chosen, blocks);
    for (const MarkedSector& remark : remarks_[chosen]) {
      const std::uint64_t bit = std::uint64_t{1} << remark.sector % 64;
      blocks[remark.sector / 64][stored_hidden] &= ~bit;
      blocks[remark.sector / 64][remark.mark] |= bit;
    }
  }

  [[nodiscard]] bool has_table() const {
    return stored_.fits() && built_.change.hidden_before != 0;
  }

  [[nodiscard]] Sentences describe_tables() const {
    const auto share = [&](std::uint64_t hidden) {
      return reject::efficiency(hidden, stored_.sectors());
    };
    Sentences said{
        fmt::format("A new table hides {:.1f}% of all pairs.", share(built_.change.hidden_after))};
    if (has_table()) {
      said[0] += fmt::format(" The stored one hides {:.1f}%.", share(built_.change.hidden_before));
      said.push_back(verdict_.value_or("Searching it for blind spots…"));
    } else {
      said[0] += stored_.fits() ? " The stored one hides nothing."
                                : " The stored one is missing or has the wrong size.";
    }
    said.push_back(level_.machinery().rules().describe() + ".");
    return said;
  }

  const OpenLevel& level_;
  RejectTable stored_;
  reject::Explainer explainer_;
  const reject::Explainer::View& plain_;
  reject::BuiltLevel built_;
  TableMarks marks_;
  reject::Verification found_;
  Lists<MarkedSector> remarks_;
  std::optional<std::string> verdict_;  ///< Once the search has ended.
  std::atomic<bool> is_closing_ = false;
  /// Last, as its destructor waits for the search.
  std::future<reject::Verification> search_;
};

}  // namespace

std::unique_ptr<SightView> table_sight(const OpenLevel& level, const Progress& progress) {
  return std::make_unique<TableSight>(level, progress);
}

}  // namespace sectorkit::viewer
