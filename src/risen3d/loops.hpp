#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/point.hpp"

namespace sectorkit::risen3d {

/// A side of a linedef, with its sector on the right.
struct Edge {
  geometry::Segment segment;
  std::uint32_t linedef = 0;
};

/// Edges that hang together by their ends.
struct Chain {
  std::vector<Edge> edges;
  /// An edge that ends where none goes on; none if the chain is closed.
  std::optional<Edge> loose;
  /// Whether a closed chain has its sector inside, rather than all around it.
  bool encloses = false;
};

/// In the order of their first edges.
[[nodiscard]] std::vector<Chain> chains_of(std::span<const Edge> edges);

}  // namespace sectorkit::risen3d
