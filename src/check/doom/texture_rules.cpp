// Walls that a move uncovers, and that have no texture.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/disjoint_sets.hpp"
#include "base/text.hpp"
#include "check/doom/doom_rules.hpp"
#include "doom/map/sector_lookup.hpp"
#include "play/simulation/wording.hpp"
#include "risen3d/entries.hpp"

namespace sectorkit::check {
namespace {

using namespace play;

/// In map units. Engines fill a gap up to this high with the flat beside it, and nobody notices.
constexpr double thinnest_wall = 4;

/// The sectors that join up with a place where a player can stand. Monster closets and control
/// sectors are left untextured on purpose.
std::vector<bool> find_in_view(const CheckContext& context) {
  const doom::Level& level = context.level;
  const std::vector<SectorRange>& ranges = context.heights.sectors;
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
    return same_name(sector.ceiling_flat.substr(0, 5), "F_SKY");
  };
  return is_sky(near) && is_sky(far) ? 0 : near.ceiling - std::max(far.ceiling, near.floor);
}

using States = std::map<std::uint32_t, SectorState>;

/// The sectors that a trial moves, with each plane at one end of its travel.
States moved_sectors(const CheckContext& context, const TriggerPreview& preview, bool at_far_end) {
  States moved;
  for (const Motion& motion : preview.firing.motions) {
    SectorState& sector =
        moved.try_emplace(motion.sector, context.start.sectors()[motion.sector]).first->second;
    // A jump is a trick, and after another action's move the goal would be a different one.
    if (motion.jumps() || !context.has_one_mover(motion)) continue;
    (motion.plane == Plane::floor ? sector.floor : sector.ceiling) =
        at_far_end ? motion.back.value_or(motion.to) : motion.to;
  }
  return moved;
}

struct BareWall {
  std::uint32_t line = 0;
  bool is_front = false;
  Plane plane = Plane::floor;
  double height = 0;
};

/// The walls around `sector` that show in `moved` and not as stored, and have no texture.
std::vector<BareWall> find_bare_walls(const CheckContext& context, const States& moved,
                                      std::uint32_t sector, const std::vector<bool>& in_view) {
  const doom::Level& level = context.level;
  const std::vector<SectorState>& stored = context.start.sectors();
  const auto after = [&](std::uint32_t each) {
    return moved.contains(each) ? moved.at(each) : stored[each];
  };
  std::vector<BareWall> walls;
  for (const Border& border : context.machinery.borders(sector)) {
    if (border.other == no_index) continue;
    const doom::Linedef& line = level.linedefs[border.line];
    for (const Plane plane : {Plane::floor, Plane::ceiling}) {
      // A neighbour with a trigger of its own may always keep the wall covered.
      if (!moved.contains(border.other) &&
          context.movers[border.other][static_cast<int>(plane)] != 0)
        continue;
      for (const bool is_front : {true, false}) {
        const doom::Sidedef& side = level.sidedefs[is_front ? line.front : line.back];
        const std::string_view texture = plane == Plane::floor ? side.lower : side.upper;
        if (!(texture.empty() || texture == "-") || !in_view[side.sector]) continue;
        const std::uint32_t far = level.sector_of(is_front ? line.back : line.front);
        const double height = showing(after(side.sector), after(far), plane);
        if (height > thinnest_wall && showing(stored[side.sector], stored[far], plane) <= 0 &&
            !risen3d::has_entries(level, line)) {
          walls.push_back({border.line, is_front, plane, height});
        }
      }
    }
  }
  return walls;
}

}  // namespace

void check_exposed_walls(const CheckContext& context, Findings& findings) {
  const std::vector<bool> in_view = find_in_view(context);
  std::set<std::uint32_t> reported;
  for (const TriggerPreview& preview : context.previews) {
    std::vector<BareWall> walls;
    std::uint32_t first_sector = no_index;
    for (const bool at_far_end : {false, true}) {
      const States moved = moved_sectors(context, preview, at_far_end);
      for (const auto& entry : moved) {
        for (const BareWall& wall : find_bare_walls(context, moved, entry.first, in_view)) {
          if (!reported.insert(wall.line).second) continue;
          if (walls.empty()) first_sector = entry.first;
          walls.push_back(wall);
        }
      }
    }
    if (walls.empty()) continue;
    const BareWall& wall = walls[0];
    std::string message = fmt::format(
        "linedef {} has no {} {} texture, and {} units of it show once {} has moved sector {}",
        wall.line, wall.is_front ? "front" : "back", wall.plane == Plane::floor ? "lower" : "upper",
        wall.height,
        preview.trigger.source == Trigger::Source::line ? describe_source(preview.trigger)
                                                        : "its action",
        first_sector);
    std::vector<std::uint32_t> linedefs(walls.size());
    std::ranges::transform(walls, linedefs.begin(), &BareWall::line);
    message += likewise(linedefs);
    findings.push_back(
        {Severity::warning, "texture-exposed", std::move(message), wall.line, first_sector});
  }
}

}  // namespace sectorkit::check
