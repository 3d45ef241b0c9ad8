#include "reject/query/pair_set.hpp"

#include <algorithm>

#include "base/packed_bits.hpp"

namespace sectorkit::reject {

PairSet::PairSet(BitMatrix pairs) : given_(std::move(pairs)), both_ways_(given_) {
  both_ways_.symmetrize();
  size_ = both_ways_.count() / 2;
}

void PairSet::erase(SectorPair pair) {
  size_ -= static_cast<std::uint64_t>(both_ways_.test(pair[0], pair[1]));
  for (BitMatrix* pairs : {&given_, &both_ways_}) {
    pairs->set(pair[0], pair[1], false);
    pairs->set(pair[1], pair[0], false);
  }
}

std::vector<SectorPair> PairSet::first(std::size_t count) const {
  std::vector<SectorPair> pairs;
  for (std::uint32_t a = 0; a < given_.size() && pairs.size() < count; ++a) {
    for_each_bit(given_.row(a), [&](std::uint32_t b) {
      if (pairs.size() < count && (a < b || !given_.test(b, a))) pairs.push_back({a, b});
    });
  }
  return pairs;
}

std::vector<PairSet::Hub> PairSet::hubs(std::size_t count) const {
  std::vector<int> left(both_ways_.size());
  for (std::size_t sector = 0; sector < left.size(); ++sector) {
    for (const std::uint64_t word : both_ways_.row(sector)) left[sector] += count_bits(word);
  }
  std::vector<Hub> hubs;
  while (hubs.size() < count) {
    const auto most = std::ranges::max_element(left);
    if (most == left.end() || *most == 0) break;
    Hub hub{static_cast<std::uint32_t>(most - left.begin())};
    for_each_bit(both_ways_.row(hub.sector), [&](std::uint32_t other) {
      if (left[other] == 0) return;
      --left[other];
      const auto [low, high] = std::minmax(hub.sector, other);
      hub.pairs.push_back(given_.test(low, high) ? SectorPair{low, high} : SectorPair{high, low});
    });
    *most = 0;
    hubs.push_back(std::move(hub));
  }
  return hubs;
}

}  // namespace sectorkit::reject
