#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "reject/effects/effects.hpp"

namespace sectorkit::reject {

/// Why one sector sees another, or does not.
struct Explanation {
  /// Whether a table that is built with the options leaves the pair visible.
  bool is_visible = false;
  /// Whether walls put it out of view, even without options.
  bool is_walled_off = false;
  /// Whether floors and ceilings do that, and what is in the way of `line`.
  bool is_hidden_by_heights = false;
  std::optional<Obstacle> obstacle;
  /// A sight line; or else a line that only the options or heights block.
  std::optional<SightLine> line;
  /// The options that hide the pair. Of those that block sight lines, a set that has none to spare.
  std::vector<Origin> hidden_by;
  /// The option that makes the pair visible when it would not be.
  std::optional<Origin> shown_by;
  /// What the stored table says; absent if its size is wrong.
  std::optional<bool> is_stored_visible;
};

/// Throws InputError if the level lacks a sector, and as `build_level` does.
[[nodiscard]] Explanation explain_pair(const doom::Level& level, std::uint32_t looker,
                                       std::uint32_t target, const LevelOptions& options = {},
                                       const SightOptions& sight = {});

/// Whether `Heights::tight` would hide a pair that `explain_pair` calls visible without it.
[[nodiscard]] bool would_steps_hide(const doom::Level& level, std::uint32_t looker,
                                    std::uint32_t target, const LevelOptions& options,
                                    SightOptions sight);

/// Answers as `explain_pair` does, and keeps what later answers can use.
class Explainer {
 public:
  /// `level` and `options` must outlive this.
  Explainer(const doom::Level& level, const LevelOptions& options, SightOptions sight);

  [[nodiscard]] Explanation explain(std::uint32_t looker, std::uint32_t target);
  /// The same for many pairs, whose lines are sought together. Each one that is in `touched` takes
  /// about as long as applying the options.
  [[nodiscard]] std::vector<Explanation> explain(std::span<const SectorPair> pairs);
  /// The pairs whose explanation may name an option.
  const BitMatrix& touched();
  [[nodiscard]] const Effects& effects() const { return effects_; }

  /// A level's sight under some assumptions.
  struct View {
    View(const doom::Level& level, const SightOptions& options, const Progress& progress)
        : sight(level, options), visible(sight.visible(progress)) {}

    LevelSight sight;
    BitMatrix visible;
  };
  /// Without options. Each view is made when it is first wanted.
  const View& plain(const Progress& progress = {});
  /// With the options that block sight lines.
  const View& ruled(const Progress& progress = {});
  /// Without options or heights. Once `plain` is made, another thread may call this at any time, so
  /// that no answer has to wait for it.
  const View& in_plan(const Progress& progress = {});

 private:
  /// Fills in all that needs no line. Returns the view in which to seek that, or null.
  const View* judge(SectorPair pair, bool applies_effects, Explanation& result);
  [[nodiscard]] BitMatrix before_effects();

  const doom::Level& level_;
  SightOptions sight_;
  bool has_options_;
  Effects effects_;
  std::optional<View> plain_;
  std::optional<View> ruled_;
  std::optional<View> in_plan_;
  std::mutex in_plan_mutex_;
  std::optional<BitMatrix> touched_;
};

}  // namespace sectorkit::reject
