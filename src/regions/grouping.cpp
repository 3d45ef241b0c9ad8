// Multilevel graph partitioning. The cheapest pairs of clusters are merged, halving their number at
// each stage, until there is one for each group. The stages are then undone one by one, and at
// each, single clusters move between groups to lower the cost.

#include "regions/grouping.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <random>

#include "base/parallel.hpp"
#include "base/sorted.hpp"
#include "regions/regions.hpp"

namespace sectorkit::regions {
namespace {

using Link = std::array<std::uint32_t, 2>;
using Groups = std::vector<std::uint8_t>;

/// With no more clusters than this, any two may merge, linked or not.
constexpr std::uint32_t few_places = 192;
/// Past this many clusters, or bits between them, moving single clusters gains too little.
constexpr std::uint32_t most_clusters_to_move = 4096;
constexpr std::uint64_t most_bits_to_move = 3'000'000;
/// The effort for a stage. A move that is kept also counts as a try for so many bits that it
/// visits.
constexpr int tries_per_stage = 80000;
constexpr int bits_per_try = 128;

/// Row i is the OR of the rows `sources[i]`, cut or padded to `size`.
BitMatrix gather_rows(const BitMatrix& matrix, const Lists<std::uint32_t>& sources,
                      std::size_t size) {
  BitMatrix result(size);
  const std::size_t words = std::min(matrix.words_per_row(), result.words_per_row());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    std::uint64_t* const sum = result.row(i).data();
    for (const std::uint32_t source : sources[i]) {
      const std::uint64_t* const row = matrix.row(source).data();
      for (std::size_t w = 0; w < words; ++w) sum[w] |= row[w];
    }
  }
  return result;
}

BitMatrix transposed(BitMatrix matrix) {
  matrix.transpose();
  return matrix;
}

/// What two rows come to cost when each takes on the other's bits: its own factor times the weights
/// of the bits that it gains.
std::uint64_t cost_of_union(const BitMatrix& matrix, Link rows,
                            std::span<const std::uint32_t> factors,
                            std::span<const std::uint32_t> weights) {
  const std::span<const std::uint64_t> a = matrix.row(rows[0]);
  const std::span<const std::uint64_t> b = matrix.row(rows[1]);
  std::uint64_t a_gains = 0;
  std::uint64_t b_gains = 0;
  for (std::size_t w = 0; w < a.size(); ++w) {
    if (a[w] == b[w]) continue;
    const std::uint64_t only_a = a[w] & ~b[w];
    const std::uint64_t only_b = b[w] & ~a[w];
    for_each_bit({&only_b, 1}, [&](std::uint32_t bit) { a_gains += weights[w * 64 + bit]; });
    for_each_bit({&only_a, 1}, [&](std::uint32_t bit) { b_gains += weights[w * 64 + bit]; });
  }
  return factors[rows[0]] * a_gains + factors[rows[1]] * b_gains;
}

std::vector<Link> all_pairs(std::uint32_t count) {
  std::vector<Link> pairs;
  for (std::uint32_t b = 1; b < count; ++b) {
    for (std::uint32_t a = 0; a < b; ++a) pairs.push_back({a, b});
  }
  return pairs;
}

/// Merges up to `quota` of the cheapest pairs, no cluster twice. Returns each cluster's new number.
std::vector<std::uint32_t> choose_merges(const Clusters& clusters, std::uint32_t quota) {
  const std::vector<Link> pairs =
      clusters.size() <= few_places ? all_pairs(clusters.size()) : clusters.links;
  const BitMatrix drawn_by = transposed(clusters.draws);
  std::vector<std::pair<std::uint64_t, Link>> offers(pairs.size());
  parallel_for_ranges(pairs.size(), 2048, [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      offers[i] = {cost_of_union(clusters.draws, pairs[i], clusters.cameras, clusters.triangles) +
                       cost_of_union(drawn_by, pairs[i], clusters.triangles, clusters.cameras),
                   pairs[i]};
    }
  });
  std::ranges::sort(offers);

  std::vector<std::uint32_t> partners(clusters.size(), no_index);
  for (const auto& [cost, pair] : offers) {
    if (partners[pair[0]] != no_index || partners[pair[1]] != no_index) continue;
    partners[pair[0]] = pair[1];
    partners[pair[1]] = pair[0];
    if (--quota == 0) break;
  }
  std::vector<std::uint32_t> parents(clusters.size());
  std::uint32_t count = 0;
  for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) {
    parents[cluster] = partners[cluster] < cluster ? parents[partners[cluster]] : count++;
  }
  return parents;
}

Clusters merged(const Clusters& clusters, std::span<const std::uint32_t> parents) {
  const std::uint32_t count = std::ranges::max(parents) + 1;
  const auto children = Lists<std::uint32_t>::gather(count, [&](const auto& file) {
    for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster)
      file(parents[cluster], cluster);
  });
  Clusters result{contract(clusters.draws, children, children)};
  result.cameras.resize(count);
  result.triangles.resize(count);
  for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) {
    result.cameras[parents[cluster]] += clusters.cameras[cluster];
    result.triangles[parents[cluster]] += clusters.triangles[cluster];
  }
  for (const Link link : clusters.links) {
    const auto [low, high] = std::minmax(parents[link[0]], parents[link[1]]);
    if (low != high) result.links.push_back({low, high});
  }
  sort_without_repeats(result.links);
  return result;
}

/// Fewer clusters, and which of them each cluster of the stage before went into.
struct Stage {
  std::vector<std::uint32_t> parents;
  Clusters clusters;
};

Stage merge_down_to(const Clusters& clusters, std::uint32_t target) {
  Stage stage{std::vector<std::uint32_t>(clusters.size())};
  std::iota(stage.parents.begin(), stage.parents.end(), 0U);
  for (const Clusters* now = &clusters; now->size() > target; now = &stage.clusters) {
    // A merge changes the cost of others, so the last and dearest ones are made a few at a time.
    const std::uint32_t quota = now->size() / (now->size() <= few_places ? 16 : 4);
    const std::vector<std::uint32_t> parents =
        choose_merges(*now, std::clamp(quota, 1U, now->size() - target));
    stage.clusters = merged(*now, parents);
    for (std::uint32_t& parent : stage.parents) parent = parents[parent];
  }
  return stage;
}

/// Improves a grouping by moving single clusters.
class Refiner {
 public:
  Refiner(const Clusters& clusters, Groups groups)
      : clusters_(clusters),
        drawn_by_(transposed(clusters.draws)),
        groups_(std::move(groups)),
        out_(clusters.size()),
        in_(clusters.size()) {
    for (int group = 0; group < max_regions; ++group) pairs_[group][group] = 1;
    for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) announce(cluster, 1);
    for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster) {
      const int group = groups_[cluster];
      for (int other = 0; other < max_regions; ++other)
        pairs_[group][other] += out_[cluster][other];
      cameras_[group] += clusters.cameras[cluster];
      triangles_[group] += clusters.triangles[cluster];
    }
  }

  /// Threshold accepting (Dueck and Scheuer, 1990). Returns the best grouping that it met.
  [[nodiscard]] Groups improve() && {
    // The standard fixes this generator's numbers, and not those of its distributions.
    std::minstd_rand random;
    std::uint64_t now = cost();
    std::uint64_t least = now;
    Groups best = groups_;
    const std::uint64_t most_loss = now / clusters_.size() / 2;
    const auto tries_per_move =
        static_cast<int>(4 * clusters_.draws.count() / clusters_.size() / bits_per_try);
    for (int left = tries_per_stage; left-- > 0;) {
      const Link link = clusters_.links[random() % clusters_.links.size()];
      const std::size_t end = random() % 2;
      const std::uint32_t cluster = link[end];
      const int from = groups_[cluster];
      // Mostly to a neighbour's group, and now and then to any.
      const int to = groups_[random() % 4 == 0 ? random() % clusters_.size() : link[1 - end]];
      if (from == to) continue;
      shift(cluster, from, to);
      const std::uint64_t next = cost();
      if (next > now + most_loss * left / tries_per_stage) {
        shift(cluster, to, from);
        continue;
      }
      announce(cluster, -1);
      groups_[cluster] = static_cast<std::uint8_t>(to);
      announce(cluster, 1);
      now = next;
      left -= tries_per_move;
      if (now >= least) continue;
      least = now;
      best = groups_;
    }
    return best;
  }

 private:
  using Counts = std::array<std::int32_t, max_regions>;

  /// Adds a cluster to the counts of the others, or takes it out.
  void announce(std::uint32_t cluster, int change) {
    const int group = groups_[cluster];
    for_each_bit(drawn_by_.row(cluster),
                 [&](std::uint32_t other) { out_[other][group] += change; });
    for_each_bit(clusters_.draws.row(cluster),
                 [&](std::uint32_t other) { in_[other][group] += change; });
    out_[cluster][group] -= change;
    in_[cluster][group] -= change;
  }

  /// Brings the groups' totals to what they are with a cluster moved.
  void shift(std::uint32_t cluster, int from, int to) {
    const Counts out = out_[cluster];
    const Counts in = in_[cluster];
    for (int other = 0; other < max_regions; ++other) pairs_[from][other] -= out[other];
    for (int other = 0; other < max_regions; ++other) pairs_[to][other] += out[other];
    for (int other = 0; other < max_regions; ++other) {
      pairs_[other][from] -= in[other];
      pairs_[other][to] += in[other];
    }
    cameras_[from] -= clusters_.cameras[cluster];
    cameras_[to] += clusters_.cameras[cluster];
    triangles_[from] -= clusters_.triangles[cluster];
    triangles_[to] += clusters_.triangles[cluster];
  }

  [[nodiscard]] std::uint64_t cost() const {
    std::uint64_t sum = 0;
    for (int group = 0; group < max_regions; ++group) {
      std::uint32_t drawn = 0;
      for (int other = 0; other < max_regions; ++other) {
        drawn += triangles_[other] & -static_cast<std::uint32_t>(pairs_[group][other] > 0);
      }
      sum += std::uint64_t{cameras_[group]} * drawn;
    }
    return sum;
  }

  const Clusters& clusters_;
  BitMatrix drawn_by_;
  Groups groups_;
  std::vector<Counts> out_;  ///< Per cluster, how many others of each group it draws.
  std::vector<Counts> in_;   ///< Per cluster, how many others of each group draw it.
  std::array<Counts, max_regions> pairs_{};  ///< Why one group draws another: so many reasons.
  std::array<std::uint32_t, max_regions> cameras_{};
  std::array<std::uint32_t, max_regions> triangles_{};
};

}  // namespace

BitMatrix contract(const BitMatrix& matrix, const Lists<std::uint32_t>& rows,
                   const Lists<std::uint32_t>& columns) {
  const BitMatrix half =
      transposed(gather_rows(matrix, rows, std::max(matrix.size(), rows.size())));
  return transposed(gather_rows(half, columns, columns.size()));
}

std::vector<std::uint8_t> group_clusters(const Clusters& clusters, int count,
                                         const Progress& progress) {
  std::deque<Stage> stages;
  const auto coarsest = [&]() -> const Clusters& {
    return stages.empty() ? clusters : stages.back().clusters;
  };
  while (std::cmp_greater(coarsest().size(), count)) {
    const std::uint32_t target = std::max<std::uint32_t>(count, coarsest().size() / 2);
    stages.push_back(merge_down_to(coarsest(), target));
  }
  progress.advance(0.5);

  Groups groups(coarsest().size());
  std::iota(groups.begin(), groups.end(), 0);
  for (const double share = 0.5 / size32(stages); !stages.empty(); progress.advance(share)) {
    Groups finer;
    for (const std::uint32_t parent : stages.back().parents) finer.push_back(groups[parent]);
    stages.pop_back();
    groups = std::move(finer);
    if (groups.size() > most_clusters_to_move || coarsest().draws.count() > most_bits_to_move)
      continue;
    groups = Refiner(coarsest(), std::move(groups)).improve();
  }
  return groups;
}

}  // namespace sectorkit::regions
