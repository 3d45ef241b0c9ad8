#pragma once

#include <vector>

#include "reject/table.hpp"

namespace sectorkit::reject {

/// Pairs of different sectors, in which the order does not count.
class PairSet {
 public:
  PairSet() = default;
  /// A pair that is set both ways is given with its lower sector first, and another as it is set.
  explicit PairSet(BitMatrix pairs);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  void erase(SectorPair pair);

  /// In order, up to `count`.
  [[nodiscard]] std::vector<SectorPair> first(std::size_t count) const;

  /// A sector and its pairs.
  struct Hub {
    std::uint32_t sector;
    std::vector<SectorPair> pairs;
  };
  /// The sector that is in the most pairs, then the one in the most of the rest, and so on.
  [[nodiscard]] std::vector<Hub> hubs(std::size_t count) const;

 private:
  BitMatrix given_;
  BitMatrix both_ways_;
  std::uint64_t size_ = 0;
};

}  // namespace sectorkit::reject
