#include "risen3d/loops.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "base/lists.hpp"

namespace sectorkit::risen3d {

std::vector<Chain> chains_of(std::span<const Edge> edges) {
  std::vector<geometry::Point> points;
  points.reserve(2 * edges.size());
  for (const Edge& edge : edges) points.insert(points.end(), {edge.segment.from, edge.segment.to});
  std::ranges::sort(points);
  const auto vertex = [&](geometry::Point at) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(points, at) - points.begin());
  };
  DisjointSets parts(points.size());
  std::vector<int> arrivals(points.size());
  for (const Edge& edge : edges) {
    const std::uint32_t from = vertex(edge.segment.from);
    const std::uint32_t to = vertex(edge.segment.to);
    parts.join(from, to);
    --arrivals[from];
    ++arrivals[to];
  }

  std::vector<Chain> chains;
  std::vector<geometry::Wide> areas;
  std::vector<std::uint32_t> chain_of(points.size(), no_index);
  for (const Edge& edge : edges) {
    const std::uint32_t to = vertex(edge.segment.to);
    std::uint32_t& index = chain_of[parts.find(to)];
    if (index == no_index) {
      index = size32(chains);
      chains.emplace_back();
      areas.push_back(0);
    }
    Chain& chain = chains[index];
    chain.edges.push_back(edge);
    if (arrivals[to] > 0 && !chain.loose) chain.loose = edge;
    areas[index] += cross(edge.segment.to, edge.segment.from);
    chain.encloses = areas[index] > 0;
  }
  return chains;
}

}  // namespace sectorkit::risen3d
