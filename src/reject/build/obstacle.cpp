#include "reject/build/obstacle.hpp"

#include <algorithm>

#include "sight/scene/mesh.hpp"

namespace sectorkit::reject {
namespace {

/// A place on the sight line, and the widest gap there.
struct Gap {
  double along;
  int bottom;
  int top;
  std::uint32_t linedef;
};

std::vector<Gap> gaps_along(const sight::Plan& plan, std::span<const play::SectorRange> ranges,
                            geometry::Segment path) {
  std::vector<Gap> gaps;
  for (std::uint32_t i = 0; i < plan.lines.size(); ++i) {
    const sight::Line& line = plan.lines[i];
    const auto [from, to] = line.segment;
    if (!line.is_tested() ||
        (side_of(path.from, path.to, from) > 0) == (side_of(path.from, path.to, to) > 0))
      continue;
    const double along = sight::meeting(path, line.segment);
    if (along <= 0 || along >= 1) continue;
    const play::SectorRange& front = ranges[line.front];
    const play::SectorRange& back = ranges[line.back];
    gaps.push_back({along, std::max(front.floor.least, back.floor.least),
                    std::min(front.ceiling.most, back.ceiling.most), i});
  }
  std::ranges::stable_sort(gaps, {}, &Gap::along);
  return gaps;
}

}  // namespace

std::optional<Obstacle> find_obstacle(const sight::Plan& plan,
                                      std::span<const play::SectorRange> ranges,
                                      const sight::SightLine& line) {
  std::vector<Gap> gaps = gaps_along(
      plan, ranges,
      {geometry::from_units(line.from.x, line.from.y), geometry::from_units(line.to.x, line.to.y)});
  for (const Gap& gap : gaps) {
    if (plan.lines[gap.linedef].is_wall)
      return Obstacle{Obstacle::Kind::closed, gap.linedef, gap.bottom};
  }

  // A straight line passes all gaps if it can pass each three of them.
  std::optional<Obstacle> worst;
  double worst_depth = 0;
  for (auto middle = gaps.begin(); middle != gaps.end(); ++middle) {
    for (auto near = gaps.begin(); near != middle; ++near) {
      for (auto far = middle + 1; far != gaps.end(); ++far) {
        if (far->along == near->along) continue;
        const double part = (middle->along - near->along) / (far->along - near->along);
        const double sill = middle->bottom - (near->top + part * (far->top - near->top));
        const double lintel = near->bottom + part * (far->bottom - near->bottom) - middle->top;
        if (std::max(sill, lintel) <= worst_depth) continue;
        worst_depth = std::max(sill, lintel);
        worst = sill > lintel ? Obstacle{Obstacle::Kind::sill, middle->linedef, middle->bottom}
                              : Obstacle{Obstacle::Kind::lintel, middle->linedef, middle->top};
      }
    }
  }
  return worst;
}

}  // namespace sectorkit::reject
