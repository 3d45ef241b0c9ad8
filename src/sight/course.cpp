#include "sight/course.hpp"

#include <algorithm>
#include <cmath>

#include "sight/chord.hpp"

namespace sectorkit::sight {
namespace {

constexpr int directions_per_octant = Course::count / 8;
/// The largest piece of a border that makes one beam, across and along its rays.
constexpr float beam_width = 32;
constexpr float beam_length = 64;
/// Beams within this of each other, across the rays, are followed together.
constexpr float bundle_width = 48;

/// The directions go in even steps around a square, which needs no trigonometry and makes the axes
/// and diagonals bounds between two of them.
Vec bound(std::uint32_t index) {
  const std::uint32_t quarter = 2 * directions_per_octant;
  const double step = index % quarter;
  const double side = directions_per_octant;
  Vec v = step <= side ? Vec{side, step} : Vec{2 * side - step, side};
  for (std::uint32_t turns = index / quarter; turns != 0; --turns) v = {-v.y, v.x};
  return v;
}

}  // namespace

Terrain::Terrain(const Layout& its_layout, const Relief& its_relief)
    : layout(its_layout), relief(its_relief), mesh(layout, EdgeKind::border) {
  std::vector<bool> is_reached(mesh.triangle_count());
  const auto reach = [&](Mesh::Link link) {
    const std::uint32_t triangle = (link & Mesh::side_mask) / 3;
    if (link >= Mesh::wall_flag || is_reached[triangle]) return;
    is_reached[triangle] = true;
    triangles.push_back(triangle);
  };
  Vec low = mesh.entrance(0).far_corner;
  Vec high = low;
  for (std::uint32_t side = 0; side < 3 * mesh.triangle_count(); ++side) {
    if (mesh.across(side) >= Mesh::gate_flag) reach(mesh.across(side));
    const Vec corner = mesh.entrance(side).far_corner;
    low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
    high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
  }
  for (std::size_t done = 0; done < triangles.size();) {
    const std::uint32_t triangle = triangles[done++];
    for (std::uint32_t i = 0; i < 3; ++i) reach(mesh.across(3 * triangle + i));
  }
  centre = (low + high) * 0.5;
  // Floats have 24 bits, and a place goes through a few roundings.
  margin =
      static_cast<float>(1.0 / 64 + (high.x - low.x + high.y - low.y) / geometry::unit / (1 << 20));
}

void Course::set_direction(std::uint32_t direction) {
  right_ = bound(direction);
  left_ = bound(direction + 1);
  const Vec axis = normalized(normalized(right_) + normalized(left_));
  max_drift_ = static_cast<float>(
      (axis.x * left_.y - axis.y * left_.x) / (axis.x * left_.x + axis.y * left_.y) + 1e-6);
  axis_ = axis * (1.0 / geometry::unit);
  order_triangles();

  exits_ = {};
  exits_.reserve(2 * order_.size());
  labels_behind_.clear();
  std::vector<Exit> exits;
  for (const std::uint32_t triangle : order_) {
    exits.clear();
    for (std::uint32_t i = 0; i < 3; ++i) add_exit(3 * triangle + i, exits);
    exits_.push_back(exits);
  }
}

Course::Place Course::place_of(Vec point) const {
  const Vec v = point - terrain_.centre;
  return {static_cast<float>(axis_.x * v.x + axis_.y * v.y),
          static_cast<float>(axis_.x * v.y - axis_.y * v.x)};
}

/// Sorts the triangles so that parallel rays in the middle direction go from earlier to later ones.
void Course::order_triangles() {
  const Mesh& mesh = terrain_.mesh;
  const Vec middle = right_ + left_;
  const auto along = [&](std::uint32_t side) {
    return mesh.left_end(side).far_corner - mesh.right_end(side).far_corner;
  };
  std::vector<std::uint8_t> entries(mesh.triangle_count());
  std::vector<std::uint32_t> ready;
  for (const std::uint32_t triangle : terrain_.triangles) {
    for (std::uint32_t side = 3 * triangle; side < 3 * triangle + 3; ++side) {
      if (mesh.across(side) < Mesh::wall_flag && is_left(along(side), middle)) ++entries[triangle];
    }
    if (entries[triangle] == 0) ready.push_back(triangle);
  }
  order_.clear();
  ranks_.resize(mesh.triangle_count());
  while (!ready.empty()) {
    const std::uint32_t triangle = ready.back();
    ready.pop_back();
    ranks_[triangle] = size32(order_);
    order_.push_back(triangle);
    for (std::uint32_t side = 3 * triangle; side < 3 * triangle + 3; ++side) {
      if (mesh.across(side) >= Mesh::wall_flag || !is_left(middle, along(side))) continue;
      const std::uint32_t next = (mesh.across(side) & Mesh::side_mask) / 3;
      if (--entries[next] == 0) ready.push_back(next);
    }
  }
}

void Course::add_exit(std::uint32_t side, std::vector<Exit>& exits) {
  const Mesh& mesh = terrain_.mesh;
  const Mesh::Link link = mesh.across(side);
  const Vec along = mesh.left_end(side).far_corner - mesh.right_end(side).far_corner;
  const bool right_crosses = is_left(right_, along);
  const bool left_crosses = is_left(left_, along);
  if (link >= Mesh::wall_flag || (!right_crosses && !left_crosses)) return;

  const Place right = place_of(mesh.right_end(side).far_corner);
  const Place left = place_of(mesh.left_end(side).far_corner);
  const double dt = axis_.x * along.x + axis_.y * along.y;
  const double dy = axis_.x * along.y - axis_.y * along.x;
  const bool is_steep = std::abs(dt) < 16 * dy;
  Exit exit{.right_t = right.t,
            .right_y = right.y,
            .left_t = left.t,
            .left_y = left.y,
            .least_drift = right_crosses ? -max_drift_ : static_cast<float>(dy / dt - 1e-6),
            .most_drift = left_crosses ? max_drift_ : static_cast<float>(dy / dt + 1e-6),
            .t_per_y = is_steep ? static_cast<float>(dt / dy) : 0,
            .triangle = ranks_[(link & Mesh::side_mask) / 3],
            .label = no_index};
  exit.t_spread = terrain_.margin * (1 + std::abs(exit.t_per_y)) +
                  (is_steep ? 0 : static_cast<float>(std::abs(dt)));
  std::uint32_t behind = no_index;
  if (link >= Mesh::gate_flag) {
    const std::uint32_t half = mesh.gate(link);
    exit.opening = terrain_.relief.openings[half / 2];
    exit.label = std::min(terrain_.layout.label(half), terrain_.layout.label_count());
    behind = terrain_.layout.label(Layout::twin(half));
  }
  exits.push_back(exit);
  labels_behind_.push_back(behind);
}

Lists<Beam> Course::cut_beams(std::span<const std::uint8_t> is_source) const {
  std::vector<Beam> beams;
  float least_y = 0;
  float most_y = 0;
  const float margin = terrain_.margin;
  for (std::uint32_t index = 0; index < labels_behind_.size(); ++index) {
    const std::uint32_t label = labels_behind_[index];
    if (label == no_index || is_source[label] == 0) continue;
    const Exit& exit = exits_.values()[index];
    const float dt = exit.left_t - exit.right_t;
    const float dy = exit.left_y - exit.right_y;
    const int pieces =
        1 + static_cast<int>(std::max(std::abs(dy) / beam_width, std::abs(dt) / beam_length));
    Place from{exit.right_t, exit.right_y};
    for (int i = 1; i <= pieces; ++i) {
      const float part = static_cast<float>(i) / static_cast<float>(pieces);
      const Place to{exit.right_t + dt * part, exit.right_y + dy * part};
      beams.push_back({std::min(from.t, to.t) - margin, std::max(from.t, to.t) + margin,
                       std::min(from.y, to.y) - margin, std::max(from.y, to.y) + margin,
                       terrain_.relief.overhangs[label], index, label});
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
