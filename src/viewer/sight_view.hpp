#pragma once

#include <memory>
#include <optional>

#include "base/bit_matrix.hpp"
#include "reject/why.hpp"
#include "viewer/open_level.hpp"

namespace sectorkit::viewer {

/// Who sees whom in one level. Sectors must be in range.
class SightView {
 public:
  virtual ~SightView() = default;

  [[nodiscard]] virtual SightSummary summary() = 0;
  /// Returns when a summary would no longer say that it is searching.
  virtual void finish_search() {}
  /// The Mark of each sector, for one that is chosen.
  [[nodiscard]] virtual std::vector<std::uint8_t> marks(std::uint32_t chosen) = 0;
  [[nodiscard]] virtual Reason why(std::uint32_t looker, std::uint32_t target) = 0;

  /// For each sector, its lines to all in view. Empty if there would be more than `most`.
  [[nodiscard]] std::vector<SightLines> all_lines(std::size_t most);

 protected:
  using Pairs = std::span<const reject::SectorPair>;

  /// Without any effects.
  [[nodiscard]] virtual const BitMatrix& in_view() = 0;
  [[nodiscard]] virtual std::vector<std::optional<reject::SightLine>> lines(Pairs pairs) = 0;
};

[[nodiscard]] Places places_of(const std::optional<reject::SightLine>& line);

/// What a new REJECT table would say, beside what the stored one does. `level` must outlive it.
[[nodiscard]] std::unique_ptr<SightView> table_sight(const DoomLevel& level);

/// For the engines that have no table: sight in plan, where only walls hide.
[[nodiscard]] std::unique_ptr<SightView> plan_sight(const world::World& world);

}  // namespace sectorkit::viewer
