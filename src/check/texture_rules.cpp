// Walls that a move uncovers, and that have no texture.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/disjoint_sets.hpp"
#include "base/text.hpp"
#include "check/doom_rules.hpp"
#include "doom/sector_lookup.hpp"
#include "movers/wording.hpp"

namespace sectorkit::check {
namespace {

using namespace movers;

/// The sectors that join up with a place where a player can stand. Monster closets and control
/// sectors are left untextured on purpose.
std::vector<bool> find_in_view(const Workings& workings) {
  const doom::Level& level = workings.level;
  const std::vector<SectorRange>& ranges = workings.heights.sectors;
  DisjointSets parts(level.sectors.size());
  for (const doom::Linedef& line : level.linedefs) {
    if (line.front == no_index || line.back == no_index) continue;
    const std::uint32_t front = level.sector_of(line.front);
    const std::uint32_t back = level.sector_of(line.back);
    if (!always_blocks(ranges[front], ranges[back])) parts.join(front, back);
  }
  std::vector<geometry::Point> places;
  for (const doom::Thing& thing : level.things) {
    if ((thing.type >= 1 && thing.type <= 4) || thing.type == 11 || thing.type == 14)
      places.push_back(thing.at);
  }
  std::vector<bool> has_player(level.sectors.size(), places.empty());
  for (const std::uint32_t sector : doom::sectors_at(level, places)) {
    if (sector != no_index) has_player[parts.find(sector)] = true;
  }
  std::vector<bool> in_view(level.sectors.size());
  for (std::uint32_t sector = 0; sector < in_view.size(); ++sector)
    in_view[sector] = has_player[parts.find(sector)];
  return in_view;
}

/// How much of the lower or upper wall towards `far` shows from `near`.
double showing(const SectorState& near, const SectorState& far, Plane plane) {
  if (plane == Plane::floor) return std::min(far.floor, near.ceiling) - near.floor;
  const auto is_sky = [](const SectorState& sector) {
    return to_upper(sector.ceiling_flat).starts_with("F_SKY");
  };
  return is_sky(near) && is_sky(far) ? 0 : near.ceiling - std::max(far.ceiling, near.floor);
}

/// The sectors that a trial moves, with each plane at one end of its travel.
std::map<std::uint32_t, SectorState> moved_sectors(const Workings& workings, const Trial& trial,
                                                   bool at_far_end) {
  std::map<std::uint32_t, SectorState> moved;
  for (const Motion& motion : trial.firing.motions) {
    // After another action's move, the heights would be different ones.
    if (motion.jumps()) return {};
    SectorState& sector =
        moved.try_emplace(motion.sector, workings.start.sectors()[motion.sector]).first->second;
    (motion.plane == Plane::floor ? sector.floor : sector.ceiling) =
        at_far_end ? motion.back.value_or(motion.to) : motion.to;
  }
  return moved;
}

}  // namespace

void check_exposed_walls(const Workings& workings, Findings& findings) {
  const doom::Level& level = workings.level;
  const std::vector<SectorState>& stored = workings.start.sectors();
  const std::vector<bool> in_view = find_in_view(workings);
  std::set<std::tuple<std::uint32_t, bool, Plane>> reported;
  for (const Trial& trial : workings.trials) {
    for (const bool at_far_end : {false, true}) {
      const std::map<std::uint32_t, SectorState> moved = moved_sectors(workings, trial, at_far_end);
      const auto after = [&](std::uint32_t sector) -> const SectorState& {
        const auto found = moved.find(sector);
        return found == moved.end() ? stored[sector] : found->second;
      };
      const auto check_wall = [&](std::uint32_t sector, std::uint32_t index, bool is_front,
                                  Plane plane) {
        const doom::Linedef& line = level.linedefs[index];
        const doom::Sidedef& side = level.sidedefs[is_front ? line.front : line.back];
        const std::string_view texture = plane == Plane::floor ? side.lower : side.upper;
        const std::uint32_t far = level.sector_of(is_front ? line.back : line.front);
        if (!(texture.empty() || texture == "-") || !in_view[side.sector]) return;
        const double height = showing(after(side.sector), after(far), plane);
        if (height <= 0 || showing(stored[side.sector], stored[far], plane) > 0) return;
        if (!reported.emplace(index, is_front, plane).second) return;
        findings.push_back({Severity::warning, "texture-exposed",
                            fmt::format("linedef {} has no {} {} texture, and {} units of that "
                                        "wall show once sector {} has moved ({})",
                                        index, is_front ? "front" : "back",
                                        plane == Plane::floor ? "lower" : "upper", height, sector,
                                        describe_source(trial.trigger)),
                            index, sector});
      };
      for (const auto& entry : moved) {
        for (const Border& border : workings.machinery.borders(entry.first)) {
          if (border.other == no_index) continue;
          for (const bool is_front : {true, false}) {
            check_wall(entry.first, border.line, is_front, Plane::floor);
            check_wall(entry.first, border.line, is_front, Plane::ceiling);
          }
        }
      }
    }
  }
}

}  // namespace sectorkit::check
