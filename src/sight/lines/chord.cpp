// Extends a line through the mesh to a wall at each end, and lists in order the edges that it
// crosses. Any two stretches of it are an example for their areas, if the path rules and the
// openings between them allow it.

#include "sight/lines/chord.hpp"

#include <algorithm>
#include <cmath>

#include "sight/lines/slots.hpp"

namespace sectorkit::sight {
namespace {

constexpr double reach_in_units = 4.0 * geometry::max_coordinate / geometry::unit;

Vec2 rounded(Vec2 v) { return {std::round(v.x), std::round(v.y)}; }

}  // namespace

Chord::Chord(const Scene& scene, std::uint32_t near, Vec2 origin, Vec2 direction)
    : layout_(scene.layout),
      origin_(rounded(origin)),
      reach_(rounded(normalized(direction) * (reach_in_units * geometry::unit))) {
  const std::uint32_t triangle =
      scene.mesh.walk(scene.border_index.homes[near], Vec2::of(scene.layout.vertices[near]),
                      origin_, [](std::uint32_t) { return true; });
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
  const auto is_repeat = [](const Crossing& a, const Crossing& b) { return a.half == b.half; };
  crossings_.erase(std::unique(crossings_.begin(), crossings_.end(), is_repeat), crossings_.end());
}

double Chord::trace(const Scene& scene, std::uint32_t triangle, double sign) {
  const Layout& layout = layout_;
  const geometry::Segment line{origin_.point(), (origin_ + reach_).point()};
  const auto try_edge = [&](std::uint32_t half) {
    ++edges_tested_;
    const bool starts_left = is_left(reach_, Vec2::of(layout.from(half)) - origin_);
    if (starts_left == is_left(reach_, Vec2::of(layout.to(half)) - origin_)) return;
    crossings_.push_back({meeting(line, {layout.from(half), layout.to(half)}) * reach_in_units,
                          starts_left ? Layout::twin(half) : half});
  };
  double wall = 0;
  scene.mesh.walk(triangle, origin_, origin_ + reach_ * sign, [&](std::uint32_t side) {
    for (const std::uint32_t half : scene.border_index.borders[side / 3]) try_edge(half);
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

std::optional<SightLine> Chord::line_across(std::size_t first, std::size_t last,
                                            const HeightLimits* limits) const {
  const double near = crossings_[first].distance;
  const double far = crossings_[last].distance;
  const double before = near - (first == 0 ? start_ : crossings_[first - 1].distance);
  const double after = (last + 1 == crossings_.size() ? end_ : crossings_[last + 1].distance) - far;
  if (limits == nullptr) return SightLine{position(near - before / 2), position(far + after / 2)};

  const std::uint32_t from = layout_.label(Layout::twin(crossings_[first].half));
  const std::uint32_t to = layout_.label(crossings_[last].half);
  // Things within their sectors make the better example.
  for (const bool sticks_out : {false, true}) {
    const auto slot = [&](double distance, Opening opening, float overhang) {
      const double extra = sticks_out ? overhang : 0;
      return Slot{distance, opening.bottom.height - opening.bottom.give * extra,
                  opening.top.height + opening.top.give * extra};
    };
    std::vector<Slot> slots(1);
    slots.reserve(last - first + 3);
    for (std::size_t i = first; i <= last; ++i) {
      slots.push_back(slot(crossings_[i].distance, limits->openings[crossings_[i].half / 2],
                           std::max(limits->overhangs[from], limits->overhangs[to])));
    }
    slots.emplace_back();
    for (const double part : {0.5, 0.02}) {
      slots.front() = slot(near - before * part, limits->rooms[from], limits->overhangs[from]);
      slots.back() = slot(far + after * part, limits->rooms[to], limits->overhangs[to]);
      if (const auto heights = thread(slots))
        return SightLine{position(slots.front().distance), position(slots.back().distance),
                         heights};
    }
  }
  return std::nullopt;
}

Vec2 Chord::position(double distance) const {
  const Vec2 at = origin_ + reach_ * (distance / reach_in_units);
  return {at.x / geometry::unit, at.y / geometry::unit};
}

}  // namespace sectorkit::sight
