#include "sight/chord.hpp"

#include <algorithm>
#include <cmath>

namespace sectorkit::sight {
namespace {

constexpr double reach_in_units = 4.0 * geometry::max_coordinate / geometry::unit;

Vec rounded(Vec v) { return {std::round(v.x), std::round(v.y)}; }

}  // namespace

Vec normalized(Vec v) { return v * (1 / std::sqrt(v.x * v.x + v.y * v.y)); }

Chord::Chord(const Scene& scene, std::uint32_t near, Vec origin, Vec direction)
    : origin_(rounded(origin)),
      reach_(rounded(normalized(direction) * (reach_in_units * geometry::unit))) {
  const std::uint32_t triangle =
      scene.mesh.walk(scene.filing.homes[near], Vec::of(scene.layout.vertices[near]), origin_,
                      [](std::uint32_t) { return true; });
  if (triangle == no_index) return;
  for (std::uint32_t side = 3 * triangle; side < 3 * triangle + 3; ++side) {
    if (!is_left(scene.mesh.right_end(side).far_corner - origin_,
                 scene.mesh.left_end(side).far_corner - origin_))
      return;
  }
  start_ = trace(scene, triangle, -1);
  end_ = trace(scene, triangle, 1);
  std::erase_if(crossings_,
                [&](const Crossing& c) { return c.distance <= start_ || c.distance >= end_; });
  std::ranges::sort(crossings_, {},
                    [](const Crossing& c) { return std::pair(c.distance, c.half); });
  const auto repeats = std::ranges::unique(crossings_, {}, &Crossing::half);
  crossings_.erase(repeats.begin(), repeats.end());
}

double Chord::trace(const Scene& scene, std::uint32_t triangle, double sign) {
  const Layout& layout = scene.layout;
  const geometry::Segment line{origin_.point(), (origin_ + reach_).point()};
  const auto try_edge = [&](std::uint32_t half) {
    const bool starts_left = side_of(line.from, line.to, layout.from(half)) > 0;
    if (starts_left == (side_of(line.from, line.to, layout.to(half)) > 0)) return;
    crossings_.push_back({meeting(line, {layout.from(half), layout.to(half)}) * reach_in_units,
                          starts_left ? Layout::twin(half) : half});
  };
  double wall = 0;
  scene.mesh.walk(triangle, origin_, origin_ + reach_ * sign, [&](std::uint32_t side) {
    for (const std::uint32_t half : scene.filing.borders[side / 3]) try_edge(half);
    const Mesh::Link link = scene.mesh.across(side);
    if (link >= Mesh::wall_flag) {
      wall = scene.mesh.meeting(side, origin_, origin_ + reach_) * reach_in_units;
      return false;
    }
    if (link >= Mesh::gate_flag) try_edge(scene.mesh.gate(link));
    return true;
  });
  return wall;
}

std::array<double, 2> Chord::place(double distance) const {
  const Vec at = origin_ + reach_ * (distance / reach_in_units);
  return {at.x / geometry::unit, at.y / geometry::unit};
}

}  // namespace sectorkit::sight
