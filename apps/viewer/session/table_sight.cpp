#include <fmt/core.h>

#include <algorithm>

#include "project/option_source.hpp"
#include "reject/build/build.hpp"
#include "reject/query/wording.hpp"
#include "viewer/session/sight_view.hpp"
#include "viewer/session/stored_table.hpp"
#include "viewer/session/table_marks.hpp"

namespace sectorkit::viewer {
namespace {

using reject::RejectTable;

class TableSight : public SightView {
 public:
  TableSight(const project::Project& project, const OpenLevel& level, const Progress& progress)
      : project_(project),
        level_(level),
        stored_(RejectTable::stored_in(level.stored())),
        explainer_(level.stored(), level.options(), level.sight_options()),
        plain_(explainer_.plain(progress)),
        built_(
            table_from_sight(level.stored(), explainer_.ruled(progress).visible, level.options())),
        // A table that hides nothing would differ nearly everywhere.
        marks_(plain_.visible, built_.table, has_table() ? stored_ : RejectTable()) {}

  void prepare(const Progress& progress) override { explainer_.in_plan(progress); }

  SightSummary summary() const override {
    SightSummary summary{describe_tables()};
    for (const Sentences* notices :
         {&project_.options().notices(), &plain_.sight.notices(), &built_.notices}) {
      for (const std::string& notice : *notices)
        summary.notices.push_back(without_folders(notice, project_));
    }
    for (std::uint32_t sector = 0; sector < sectors(); ++sector) {
      if (marks_.effects()[sector] != 0) summary.effects.push_back(sector);
    }
    for (const reject::Listed& path : explainer_.effects().paths) add_named(summary.named, path);
    return summary;
  }

  std::vector<Reason> reasons(Pairs pairs, const StoredTable* stored) override {
    std::vector<reject::Explanation> whys = explainer_.explain(pairs);
    std::vector<Reason> given;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      given.push_back(word(pairs[i], std::move(whys[i]),
                           stored != nullptr ? stored->blind_spot_of(pairs[i]) : nullptr));
    }
    return given;
  }

 private:
  std::size_t sectors() const override { return stored_.sectors(); }

  void mark(std::uint32_t chosen, std::span<MarkBlock> blocks) const override {
    marks_.mark(chosen, blocks);
  }

  Classes classes(const StoredTable* stored) override {
    Classes by{BitMatrix(sectors()), explainer_.in_plan().visible, built_.table.to_sight(),
               stored_.fits() ? stored_.to_sight() : BitMatrix(sectors())};
    // What floors and ceilings put in a line's way is sought among all linedefs.
    constexpr std::uint64_t most_tests = std::uint64_t{1} << 28;
    const std::uint64_t in_plan = by.left_out.count();
    const std::uint64_t in_view = plain_.visible.count();
    if (in_plan <= max_exported_lines &&
        (in_plan - in_view) * level_.stored().linedefs.size() <= most_tests) {
      by.single = by.left_out;
    } else if (in_view <= max_exported_lines) {
      by.single = plain_.visible;
    }
    if (stored != nullptr) {
      for (const reject::Sighting& pair : stored->blind_spots()) {
        by.single.set(pair.looker, pair.target);
        by.single.set(pair.target, pair.looker);
      }
    }
    by.left_out |= explainer_.touched();
    by.single -= explainer_.touched();
    add_traced(by);
    return by;
  }

  /// Following a pair through the options costs as much as applying them, and telling which of
  /// several block its lines costs builds. So only some are, first those that the options change.
  void add_traced(Classes& by) {
    const std::size_t paths = explainer_.effects().paths.size();
    const std::size_t cost = std::max<std::size_t>(sectors() * sectors(), 1 << 15);
    std::size_t left = (std::size_t{1} << 28) / cost / (paths > 1 ? 16 * paths : 1);
    for (const bool is_changed : {true, false}) {
      for (std::uint32_t looker = 0; looker < sectors() && left > 0; ++looker) {
        for_each_bit(explainer_.touched().row(looker), [&](std::uint32_t target) {
          const bool differs =
              by.visible.test(looker, target) != plain_.visible.test(looker, target);
          if (left == 0 || differs != is_changed) return;
          by.single.set(looker, target);
          --left;
        });
      }
    }
  }

  [[nodiscard]] Reason word(reject::SectorPair pair, reject::Explanation why,
                            const reject::Sighting* spot) const {
    const bool is_kept_effect = why.is_visible && built_.table.hides(pair[0], pair[1]);
    const bool is_blind_spot = why.is_visible && spot != nullptr;
    // The search's line also clears the floors and ceilings.
    if (is_blind_spot && spot->looker == pair[0]) why.line = spot->line;
    if (is_kept_effect) why.is_visible = false;

    Reason reason = reason_of(why, describe(pair[0], pair[1], why));
    if (is_kept_effect) {
      reason.sentences.emplace_back("The stored table hides the pair one way: an effect.");
    } else if (is_blind_spot && why.is_stored_visible == false) {
      reason.sentences.back() = "Yet the stored table hides the pair: a blind spot.";
    }
    if (why.obstacle) add_linedef(reason.obstacles, why.obstacle->linedef);
    if (why.hidden_by.empty() && !why.shown_by) return reason;
    for (std::string& sentence : reason.sentences) sentence = without_folders(sentence, project_);
    for (const reject::Listed& path : explainer_.effects().paths) {
      const auto is_it = [&](const reject::Origin& origin) {
        return origin.line == path.option->origin.line && origin.text == path.option->origin.text;
      };
      if (std::ranges::any_of(why.hidden_by, is_it)) add_named(reason.obstacles, path);
    }
    return reason;
  }

  void add_linedef(Coordinates& lines, std::uint32_t linedef) const {
    add_line(lines, level_.stored().segment_of(level_.stored().linedefs[linedef]));
  }

  void add_named(Coordinates& lines, const reject::Listed& path) const {
    // DOOR's list has sectors.
    if (path.option->keyword == reject::Keyword::door) return;
    for (const Numbers& list : path.lists) {
      for (const std::uint32_t linedef : list) add_linedef(lines, linedef);
    }
  }

  [[nodiscard]] bool has_table() const {
    return stored_.fits() && built_.change.hidden_before != 0;
  }

  [[nodiscard]] Sentences describe_tables() const {
    const auto share = [&](std::uint64_t hidden) { return reject::efficiency(hidden, sectors()); };
    return {
        level_.machinery().rules().describe() + ".",
        fmt::format("A new table hides {:.1f}% of all pairs. The stored one {}.",
                    share(built_.change.hidden_after),
                    has_table() ? fmt::format("hides {:.1f}%", share(built_.change.hidden_before))
                    : stored_.fits() ? "hides nothing"
                                     : "is missing or has the wrong size")};
  }

  const project::Project& project_;
  const OpenLevel& level_;
  RejectTable stored_;
  reject::Explainer explainer_;
  const reject::Explainer::View& plain_;
  reject::BuiltLevel built_;
  TableMarks marks_;
};

}  // namespace

std::unique_ptr<SightView> table_sight(const project::Project& project, const OpenLevel& level,
                                       const Progress& progress) {
  return std::make_unique<TableSight>(project, level, progress);
}

}  // namespace sectorkit::viewer
