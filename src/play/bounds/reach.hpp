#pragma once

#include <span>
#include <vector>

#include "play/bounds/height_ranges.hpp"
#include "play/specials/machinery.hpp"

// What actions can reach in any engine, for the height ranges.
namespace sectorkit::play {

/// An action on one sector, with how often it can start there.
struct Job {
  const Trigger* trigger = nullptr;
  std::uint32_t sector = 0;
  int uses = 1;  ///< `unbounded` if there is no limit.
};

/// Each action that moves or changes something, on each sector that some engine starts it on.
[[nodiscard]] std::vector<Job> find_jobs(const Machinery& machinery,
                                         std::span<const Trigger> triggers);

/// Where stairs can go, given which floors can change their flat.
class StairPaths {
 public:
  StairPaths(const Machinery& machinery, std::vector<bool> changes_flat)
      : machinery_(machinery), changes_flat_(std::move(changes_flat)) {}

  /// Whether stairs in `sector` can go on across `border`, and whether an idle sector there must be
  /// taken.
  [[nodiscard]] bool may_cross(std::uint32_t sector, const Border& border, Chain chain) const;
  [[nodiscard]] bool must_cross(std::uint32_t sector, const Border& border, Chain chain) const;

  /// `starts`, then all that stairs can reach from them when busy sectors divert them at will.
  [[nodiscard]] std::vector<std::uint32_t> flood(std::vector<std::uint32_t> starts,
                                                 Chain chain) const;
  /// The same from the stairs among `jobs`. A sector may be listed more than once.
  [[nodiscard]] std::vector<std::uint32_t> flood(std::span<const Job> jobs) const;

 private:
  const Machinery& machinery_;
  std::vector<bool> changes_flat_;
};

/// The sector that some engine takes for the ring around a donut's pillar, or `no_index`.
[[nodiscard]] std::uint32_t donut_ring(const Machinery& machinery, std::uint32_t pillar);

/// The floors whose flat a job can change.
[[nodiscard]] std::vector<bool> changing_flats(const Machinery& machinery,
                                               std::span<const Job> jobs);

/// Widens `ranges` until no job can leave them.
void bound_by_actions(const Machinery& machinery, std::span<const Job> jobs,
                      std::vector<SectorRange>& ranges);

}  // namespace sectorkit::play
