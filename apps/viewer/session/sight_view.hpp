#pragma once

#include <memory>
#include <optional>

#include "base/bit_matrix.hpp"
#include "reject/query/why.hpp"
#include "viewer/session/level_map.hpp"

namespace sectorkit::viewer {

class StoredTable;

/// An export has no sight lines if more ordered pairs than this are in view.
inline constexpr std::size_t max_exported_lines = 200'000;

/// Who sees whom in one level. Sectors must be in range. `stored` is null until the search of the
/// stored table has ended.
class SightView {
 public:
  using Pairs = std::span<const reject::SectorPair>;

  virtual ~SightView() = default;

  /// Works out what some reasons need. Another thread may do so while this is in use.
  virtual void prepare(const Progress& /*progress*/) {}

  [[nodiscard]] virtual SightSummary summary() const = 0;
  /// What the others are to a chosen sector, without the blocks that have no mark.
  [[nodiscard]] std::vector<MarkBlock> marks(std::uint32_t chosen, const StoredTable* stored) const;
  [[nodiscard]] virtual std::vector<Reason> reasons(Pairs pairs, const StoredTable* stored) = 0;

  /// Those of all pairs, by looker. One that would cost too much says that it is left out.
  [[nodiscard]] std::vector<ReasonRow> all_reasons(const StoredTable* stored);

 protected:
  /// How to tell all pairs' reasons in little room and time. Pairs that have the same bits here
  /// have the same reason, unless they are `single`.
  struct Classes {
    BitMatrix single;
    BitMatrix left_out;
    BitMatrix visible;
    BitMatrix stored_visible;
  };

  [[nodiscard]] virtual std::size_t sectors() const = 0;
  [[nodiscard]] virtual Classes classes(const StoredTable* stored) = 0;
  /// Fills in the blank blocks of all sectors.
  virtual void mark(std::uint32_t chosen, std::span<MarkBlock> blocks) const = 0;
};

/// From the sentences of `why`, whose first only says whether the pair is visible.
[[nodiscard]] Reason reason_of(const reject::Explanation& why, Sentences sentences);

/// What a new REJECT table would say, beside what the stored one does. `project` and `level` must
/// outlive it.
[[nodiscard]] std::unique_ptr<SightView> table_sight(const project::Project& project,
                                                     const OpenLevel& level,
                                                     const Progress& progress);

/// For the engines that have no table: sight in plan, where only walls hide.
[[nodiscard]] std::unique_ptr<SightView> plan_sight(const world::World& world,
                                                    const Progress& progress);

}  // namespace sectorkit::viewer
