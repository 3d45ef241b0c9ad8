// Turns each area's range of heights into an opening at each edge: the lowest that its sill can be,
// and the highest that its lintel can be. Lintels are found as the sills of the level turned upside
// down.

#include "sight/heights/height_limits.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"

namespace sectorkit::sight {
namespace {

/// Below anything that an engine can hold.
constexpr int bottomless = -(1 << 17);

int lowest_of(const Layout& layout, std::span<const Interval<int>> floors, std::uint32_t label) {
  if (label == no_index) return bottomless;
  int least = -bottomless;
  for (const std::uint32_t area : layout.areas[label]) least = std::min(least, floors[area].least);
  return std::max(least, bottomless);
}

/// Per edge, the least height of a sight line above floors of these ranges.
///
/// Engines test a line only where its floors differ. Elsewhere the floor still bounds a sight line,
/// for that is straight, and the run of equal floors ends in a step or in one of the two things.
/// Where sides and faces disagree, a run can instead end in any floor that is named there.
std::vector<Limit> find_sills(const Plan& plan, const Layout& layout,
                              std::span<const Interval<int>> floors) {
  const auto lowest = [&](std::uint32_t label) { return lowest_of(layout, floors, label); };
  DisjointSets runs(layout.area_count);
  std::vector<std::pair<std::uint32_t, int>> loose_ends;
  const auto add_loose_end = [&](std::uint32_t label, int height) {
    if (label != no_index) loose_ends.emplace_back(layout.areas[label][0], height);
  };
  for (std::uint32_t label = layout.area_count; label < layout.label_count(); ++label) {
    for (const std::uint32_t area : layout.areas[label]) runs.join(area, layout.areas[label][0]);
    add_loose_end(label, lowest(label));
  }
  std::vector<int> steps(layout.kinds.size(), bottomless);
  for (std::uint32_t i = 0; i < plan.lines.size(); ++i) {
    const Line& line = plan.lines[i];
    for (const std::uint32_t half : layout.paths[i]) {
      if (layout.kind(half) == EdgeKind::wall) continue;
      if (!line.is_tested()) {
        if (layout.kind(half) == EdgeKind::open) continue;
        add_loose_end(layout.label(half), bottomless);
        add_loose_end(layout.label(Layout::twin(half)), bottomless);
      } else if (floors[line.front].meets(floors[line.back])) {
        runs.join(line.front, line.back);
      } else {
        steps[half / 2] =
            std::max({steps[half / 2], floors[line.front].least, floors[line.back].least});
      }
    }
  }
  std::vector<int> run_limits(layout.area_count, -bottomless);
  for (const auto& [area, height] : loose_ends) {
    run_limits[runs.find(area)] = std::min(run_limits[runs.find(area)], height);
  }

  std::vector<Limit> sills(steps.size());
  for (std::uint32_t edge = 0; edge < sills.size(); ++edge) {
    const std::uint32_t right = layout.label(2 * edge);
    const std::uint32_t left = layout.label(2 * edge + 1);
    int height = steps[edge];
    if (height == bottomless && right != no_index && left != no_index) {
      height = std::min(std::max(lowest(right), lowest(left)),
                        run_limits[runs.find(layout.areas[right][0])]);
    }
    sills[edge] = {static_cast<float>(std::min(height, -bottomless)),
                   steps[edge] == bottomless ? 1.0F : 0.0F};
  }
  return sills;
}

}  // namespace

HeightLimits::HeightLimits(const Plan& plan, const Layout& layout,
                           std::span<const AreaHeights> heights) {
  // Ceilings are floors upside down.
  std::vector<Interval<int>> floors;
  std::vector<Interval<int>> ceilings;
  for (const AreaHeights& area : heights) {
    floors.push_back(area.floor);
    ceilings.push_back({-area.ceiling.most, -area.ceiling.least});
  }
  const std::vector<Limit> sills = find_sills(plan, layout, floors);
  const std::vector<Limit> lintels = find_sills(plan, layout, ceilings);
  for (std::size_t edge = 0; edge < sills.size(); ++edge) {
    openings.push_back({sills[edge], {-lintels[edge].height, lintels[edge].give}});
  }
  for (std::uint32_t label = 0; label < layout.label_count(); ++label) {
    rooms.push_back({{static_cast<float>(lowest_of(layout, floors, label)), 1},
                     {static_cast<float>(-lowest_of(layout, ceilings, label)), 1}});
    int overhang = 0;
    for (const std::uint32_t area : layout.areas[label])
      overhang = std::max(overhang, heights[area].overhang);
    overhangs.push_back(static_cast<float>(std::min(overhang, -bottomless)));
  }
}

}  // namespace sectorkit::sight
