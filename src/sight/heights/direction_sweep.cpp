// Prepares one range of directions for the pass with heights: measures the mesh along and across
// the rays, sorts its triangles from front to back, and cuts the borders into the pieces from which
// beams start.

#include "sight/heights/direction_sweep.hpp"

#include <algorithm>
#include <cmath>

namespace sectorkit::sight {
namespace {

constexpr Heading direction_width = full_turn / DirectionSweep::count;
/// The largest piece of a border that makes one beam, across and along its rays.
constexpr float beam_width = 32;
constexpr float beam_length = 64;
/// Beams within this of each other, across the rays, are followed together.
constexpr float bundle_width = 48;

/// Along the rays and across them.
struct RayCoordinates {
  float t;
  float y;
};

}  // namespace

void DirectionSweep::set_direction(std::uint32_t direction) {
  const Heading right = direction * direction_width;
  const Heading left = right + direction_width;
  const Vec2 edge = normalized(direction_of(left));
  axis_ = normalized(normalized(direction_of(right)) + edge);
  max_drift_ = static_cast<float>(
      (axis_.x * edge.y - axis_.y * edge.x) / (axis_.x * edge.x + axis_.y * edge.y) + 1e-6);
  order_triangles(right + direction_width / 2);

  exits_.clear();
  first_exits_.clear();
  borders_.clear();
  for (const std::uint32_t triangle : order_) {
    first_exits_.push_back(size32(exits_));
    const PortalMesh::Links& links = portal_mesh_.links[triangle];
    for (int side = 0; side < 3; ++side) {
      const bool right_crosses = heads_left_of(right, links.headings[side]);
      const bool left_crosses = heads_left_of(left, links.headings[side]);
      if ((right_crosses | left_crosses) & (links.neighbours[side] != no_index))
        add_exit(triangle, side, right_crosses, left_crosses);
    }
  }
  first_exits_.push_back(size32(exits_));
}

/// Sorts the triangles so that parallel rays go from earlier to later ones.
void DirectionSweep::order_triangles(Heading middle) {
  const std::vector<PortalMesh::Links>& links = portal_mesh_.links;
  const auto leads = [&](Heading ray, std::uint32_t triangle, int side) {
    const bool is_left = heads_left_of(ray, links[triangle].headings[side]);
    return is_left & (links[triangle].neighbours[side] != no_index);
  };
  std::vector<std::uint8_t> entries(links.size());
  std::vector<std::uint32_t> ready;
  for (std::uint32_t triangle = 0; triangle < links.size(); ++triangle) {
    for (int side = 0; side < 3; ++side)
      entries[triangle] += static_cast<std::uint8_t>(leads(middle + full_turn / 2, triangle, side));
    if (entries[triangle] == 0) ready.push_back(triangle);
  }
  order_.clear();
  ranks_.resize(links.size());
  while (!ready.empty()) {
    const std::uint32_t triangle = ready.back();
    ready.pop_back();
    ranks_[triangle] = size32(order_);
    order_.push_back(triangle);
    for (int side = 0; side < 3; ++side) {
      const std::uint32_t next = links[triangle].neighbours[side];
      if (leads(middle, triangle, side) && --entries[next] == 0) ready.push_back(next);
    }
  }
}

void DirectionSweep::add_exit(std::uint32_t triangle, int side, bool right_crosses,
                              bool left_crosses) {
  const PortalMesh::Shape& shape = portal_mesh_.shapes[triangle];
  const auto turned = [&](Vec2 v) {
    return Vec2{axis_.x * v.x + axis_.y * v.y, axis_.x * v.y - axis_.y * v.x};
  };
  const Vec2 right_end = shape.corners[(side + 1) % 3];
  const Vec2 left_end = shape.corners[(side + 2) % 3];
  const Vec2 right = turned(right_end);
  const Vec2 left = turned(left_end);
  const auto [dt, dy] = turned(left_end - right_end);
  const bool is_steep = std::abs(dt) < 16 * dy;

  Exit& exit = exits_.emplace_back();
  exit.right_t = static_cast<float>(right.x);
  exit.right_y = static_cast<float>(right.y);
  exit.left_t = static_cast<float>(left.x);
  exit.left_y = static_cast<float>(left.y);
  exit.least_drift = right_crosses ? -max_drift_ : static_cast<float>(dy / dt - 1e-6);
  exit.most_drift = left_crosses ? max_drift_ : static_cast<float>(dy / dt + 1e-6);
  exit.triangle = ranks_[portal_mesh_.links[triangle].neighbours[side]];
  exit.label = no_index;
  const std::uint32_t half = shape.halves[side];
  if (half == no_index) return;

  const Layout& layout = portal_mesh_.layout;
  exit.t_per_y = is_steep ? static_cast<float>(dt / dy) : 0;
  exit.t_spread = portal_mesh_.margin * (1 + std::abs(exit.t_per_y)) +
                  (is_steep ? 0 : static_cast<float>(std::abs(dt)));
  exit.opening = portal_mesh_.limits.openings[half / 2];
  exit.label = std::min(layout.label(half), layout.label_count());
  borders_.push_back({size32(exits_) - 1, layout.label(Layout::twin(half))});
}

Lists<Beam> DirectionSweep::cut_beams(std::span<const std::uint8_t> is_source) const {
  std::vector<Beam> beams;
  float least_y = 0;
  float most_y = 0;
  const float margin = portal_mesh_.margin;
  for (const auto [index, label] : borders_) {
    if (label == no_index || is_source[label] == 0) continue;
    const Exit& exit = exits_[index];
    const float dt = exit.left_t - exit.right_t;
    const float dy = exit.left_y - exit.right_y;
    const int pieces =
        1 + static_cast<int>(std::max(std::abs(dy) / beam_width, std::abs(dt) / beam_length));
    RayCoordinates from{exit.right_t, exit.right_y};
    for (int i = 1; i <= pieces; ++i) {
      const float part = static_cast<float>(i) / static_cast<float>(pieces);
      const RayCoordinates to{exit.right_t + dt * part, exit.right_y + dy * part};
      beams.push_back({std::min(from.t, to.t) - margin, std::max(from.t, to.t) + margin,
                       std::min(from.y, to.y) - margin, std::max(from.y, to.y) + margin,
                       portal_mesh_.limits.overhangs[label], index, label});
      least_y = std::min(least_y, beams.back().least_y);
      most_y = std::max(most_y, beams.back().most_y);
      from = to;
    }
  }
  const auto bundle_of = [&](float y) {
    return static_cast<std::size_t>((y - least_y) / bundle_width);
  };
  return Lists<Beam>::gather(bundle_of(most_y) + 1, [&](const auto& file) {
    for (const Beam& beam : beams) file(bundle_of((beam.least_y + beam.most_y) / 2), beam);
  });
}

}  // namespace sectorkit::sight
