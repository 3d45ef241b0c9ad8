#include "geometry/edge_rows.hpp"

#include <algorithm>
#include <bit>

namespace sectorkit::geometry {

EdgeRows::EdgeRows(const std::vector<Edge>& edges) {
  if (edges.empty()) return;
  south_ = edges[0].low.y;
  std::int64_t north = south_;
  std::int64_t total_rise = 0;
  for (const Edge& edge : edges) {
    south_ = std::min(south_, edge.low.y);
    north = std::max(north, edge.high.y);
    total_rise += edge.high.y - edge.low.y;
  }
  // Rows about as high as the mean edge hold each edge about twice.
  const std::uint64_t mean_rise = std::max(total_rise, north - south_) / size32(edges);
  row_bits_ = static_cast<int>(std::bit_width(mean_rise));
  rows_ = Lists<Edge>::gather(row_of(north) + 1, [&](const auto& file) {
    for (const Edge& edge : edges) {
      const std::size_t last = row_of(edge.high.y - 1);
      for (std::size_t row = row_of(edge.low.y); row <= last; ++row) file(row, edge);
    }
  });
}

}  // namespace sectorkit::geometry
