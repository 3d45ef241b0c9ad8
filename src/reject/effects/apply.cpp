#include "reject/effects/apply.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <functional>

#include "reject/effects/bands.hpp"
#include "reject/effects/gaps.hpp"

namespace sectorkit::reject {
namespace {

using Row = std::span<std::uint64_t>;

Band band_of(const Reach& reach) {
  if (reach.band != nullptr) {
    // BAND counts the sector itself as 1.
    return {reach.band->numbers[0] - 1, reach.band->numbers[1], reach.band->inverted};
  }
  const int near = reach.inverted == nullptr ? 0 : reach.inverted->numbers[0];
  if (reach.plain == nullptr) return {0, near, false};
  const int far = reach.plain->numbers[0];
  return near > far ? Band{far, near, false} : Band{near, far, true};
}

class Applier {
 public:
  Applier(BitMatrix& visible, const doom::Level& level, const Effects& effects, PairTrace* watch)
      : visible_(visible), level_(level), effects_(effects), watch_(watch) {}

  void apply() {
    for (const Listed& group : effects_.groups) share_rows(group);
    // Groups are shared by row, and bands are found by column.
    if (!effects_.groups.empty() || !effects_.blind.empty()) {
      transpose();
      for (const Listed& group : effects_.groups) share_rows(group);
      hide_reaches(effects_.blind);
      transpose();
    }
    hide_reaches(effects_.safe);
    if (const Option* const length = effects_.length) {
      const std::vector<Band> bands(visible_.size(), {0, length->numbers[0] + 1, true});
      hiding({length}, [&] { hide_bands(visible_, effects_.rooms, bands); });
    }
    if (const Option* const distance = effects_.distance) {
      hiding({distance},
             [&] { hide_across_gaps(visible_, level_, effects_.rooms, distance->numbers[0]); });
    }
    for (const Listed& pairs : effects_.includes) {
      showing(*pairs.option, [&] { combine(pairs, std::bit_or()); });
    }
    for (const Listed& pairs : effects_.excludes) {
      hiding({pairs.option},
             [&] { combine(pairs, [](std::uint64_t a, std::uint64_t b) { return a & ~b; }); });
    }
  }

 private:
  void transpose() {
    visible_.transpose();
    if (watch_ != nullptr) std::swap(watch_->looker, watch_->target);
  }

  void share_rows(const Listed& group) {
    showing(*group.option, [&] {
      const Numbers& members = group.lists[0];
      const Row first = visible_.row(members[0]);
      for (const std::uint32_t member : members) {
        std::ranges::transform(first, visible_.row(member), first.begin(), std::bit_or());
      }
      for (const std::uint32_t member : std::span(members).subspan(1)) {
        std::ranges::copy(first, visible_.row(member).begin());
      }
    });
  }

  void hide_reaches(const std::vector<Reach>& reaches) {
    if (reaches.empty()) return;
    std::vector<Band> bands(visible_.size());
    for (std::size_t i = 0; i < bands.size(); ++i) {
      bands[i] = band_of(reaches[effects_.rooms.room_of(i)]);
    }
    const Reach watched =
        watch_ == nullptr ? Reach() : reaches[effects_.rooms.room_of(watch_->target)];
    hiding({watched.band, watched.plain, watched.inverted},
           [&] { hide_bands(visible_, effects_.rooms, bands); });
  }

  template <class Operation>
  void combine(const Listed& pairs, Operation operation) {
    std::vector<std::uint64_t> targets(visible_.words_per_row());
    for (const std::uint32_t target : pairs.lists[1]) {
      targets[target / 64] |= std::uint64_t{1} << target % 64;
    }
    for (const std::uint32_t looker : pairs.lists[0]) {
      const Row row = visible_.row(looker);
      std::ranges::transform(row, targets, row.begin(), operation);
    }
  }

  /// Runs a step that only hides, and whose verdict on a pair depends on no other pair.
  void hiding(std::initializer_list<const Option*> options, const std::function<void()>& step) {
    if (watch_ == nullptr) return step();
    const bool was_visible = is_watched_visible();
    visible_.set(watch_->looker, watch_->target);
    step();
    if (is_watched_visible()) return visible_.set(watch_->looker, watch_->target, was_visible);
    for (const Option* option : options) {
      if (option != nullptr) watch_->hidden_by.push_back(option->origin);
    }
  }

  void showing(const Option& option, const std::function<void()>& step) {
    const bool was_hidden = watch_ != nullptr && !is_watched_visible();
    step();
    if (!was_hidden || !is_watched_visible()) return;
    watch_->hidden_by.clear();
    watch_->shown_by = option.origin;
  }

  [[nodiscard]] bool is_watched_visible() const {
    return visible_.test(watch_->looker, watch_->target);
  }

  BitMatrix& visible_;
  const doom::Level& level_;
  const Effects& effects_;
  PairTrace* watch_;
};

}  // namespace

void apply_effects(BitMatrix& visible, const doom::Level& level, const Effects& effects,
                   PairTrace* watch) {
  Applier(visible, level, effects, watch).apply();
}

std::string report_far_pairs(const BitMatrix& visible, const doom::Level& level,
                             const Effects& effects) {
  const int borders = effects.report->numbers[0];
  std::vector<std::vector<SectorPair>> by_word(visible.words_per_row());
  std::atomic<std::size_t> count = 0;
  const auto collect = [&](std::uint32_t a, std::size_t word, std::uint64_t bits) {
    if ((count += std::popcount(bits)) > max_far_pairs) {
      throw OptionsError(effects.report->origin,
                         fmt::format("passes the limit of {} pairs in {}; raise the distance",
                                     max_far_pairs, level.source.name));
    }
    for_each_bit({&bits, 1}, [&](std::uint32_t bit) {
      const auto b = static_cast<std::uint32_t>(word * 64 + bit);
      if (a < b || !visible.test(b, a)) by_word[word].push_back({std::min(a, b), std::max(a, b)});
    });
  };
  find_banded(visible, effects.rooms, std::vector<Band>(visible.size(), {0, borders + 1, true}),
              collect);
  auto partners = Lists<std::uint32_t>::gather(visible.size(), [&](const auto& file) {
    for (const std::vector<SectorPair>& pairs : by_word) {
      for (const SectorPair& pair : pairs) file(pair[0], pair[1]);
    }
  });

  std::string text =
      fmt::format("# {}: sectors in view of each other that are more than {} borders apart\n",
                  level.source.name, borders);
  for (std::size_t a = 0; a < partners.size(); ++a) {
    std::ranges::sort(partners[a]);
    const std::string start = std::to_string(a) + ',';
    for (const std::uint32_t b : partners[a]) text.append(start).append(std::to_string(b)) += '\n';
  }
  return text;
}

}  // namespace sectorkit::reject
