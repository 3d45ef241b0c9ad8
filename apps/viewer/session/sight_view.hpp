#pragma once

#include <memory>
#include <optional>

#include "base/bit_matrix.hpp"
#include "reject/query/why.hpp"
#include "viewer/session/level_map.hpp"

namespace sectorkit::viewer {

/// Who sees whom in one level. Sectors must be in range.
class SightView {
 public:
  virtual ~SightView() = default;

  [[nodiscard]] virtual SightSummary summary() = 0;
  /// Returns when a summary would no longer say that it is searching.
  virtual void finish_search() {}
  /// What the others are to a chosen sector, without the blocks that have no mark.
  [[nodiscard]] std::vector<MarkBlock> marks(std::uint32_t chosen) const;
  [[nodiscard]] virtual Reason why(std::uint32_t looker, std::uint32_t target) = 0;

  /// A line for each two sectors in view of each other, by the lower of them. Empty if more than
  /// `most` ordered pairs are in view.
  [[nodiscard]] std::vector<SightLines> all_lines(std::size_t most) const;

 protected:
  using Pairs = std::span<const reject::SectorPair>;

  /// Without any effects, and so symmetric.
  [[nodiscard]] virtual const BitMatrix& in_view() const = 0;
  [[nodiscard]] virtual std::vector<std::optional<reject::SightLine>> lines(Pairs pairs) const = 0;
  /// Fills in the blank blocks of all sectors.
  virtual void mark(std::uint32_t chosen, std::span<MarkBlock> blocks) const = 0;
};

[[nodiscard]] Coordinates coordinates_of(const std::optional<reject::SightLine>& line);

/// What a new REJECT table would say, beside what the stored one does. `level` must outlive it.
[[nodiscard]] std::unique_ptr<SightView> table_sight(const OpenLevel& level,
                                                     const Progress& progress);

/// For the engines that have no table: sight in plan, where only walls hide.
[[nodiscard]] std::unique_ptr<SightView> plan_sight(const world::World& world,
                                                    const Progress& progress);

}  // namespace sectorkit::viewer
