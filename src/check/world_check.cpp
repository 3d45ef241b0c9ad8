#include "check/world_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "world/overlaps.hpp"

namespace sectorkit::check {
namespace {

std::array<double, 2> position_of(world::Vec3 place) { return {place.x, place.y}; }

Finding finding_of(const world::Flaw& flaw) {
  Finding finding{flaw.kind.is_harmless ? Severity::info : Severity::warning,
                  std::string(flaw.kind.noun), describe(flaw)};
  std::ranges::replace(finding.code, ' ', '-');
  if (flaw.sector != no_index) finding.sector = flaw.sector;
  if (flaw.sprite != no_index) finding.thing = flaw.sprite;
  if (flaw.place) finding.position = position_of(*flaw.place);
  return finding;
}

void check_heights(const world::World& world, std::vector<Finding>& findings) {
  // Slopes that are meant to meet miss each other by the rounding of their steps.
  constexpr double tolerance = 1;
  for (std::uint32_t s = 0; s < world.sectors.size(); ++s) {
    const world::Sector& sector = world.sectors[s];
    const auto wall = std::ranges::find_if(sector.walls, [&](const world::Wall& side) {
      return sector.floor.plane.at(side.from) > sector.ceiling.plane.at(side.from) + tolerance;
    });
    if (wall == sector.walls.end()) continue;
    findings.push_back({.code = "floor-above-ceiling",
                        .message = fmt::format("sector {} has its floor above its ceiling", s),
                        .sector = s,
                        .position = position_of(in_space(wall->from))});
  }
}

void check_overlaps(const world::World& world, std::vector<Finding>& findings) {
  const world::SectorArrangement plan(world.sectors, world.where);
  for (const auto& pair : find_overlaps(world, plan)) {
    findings.push_back(
        {.severity = Severity::info,
         .code = "sectors-overlap",
         .message = fmt::format("sectors {} and {} overlap in space; a brush map shows them as one",
                                pair[0], pair[1]),
         .sector = pair[0],
         .position = position_of(in_space(world.sectors[pair[0]].walls.front().from))});
  }
}

}  // namespace

std::vector<Finding> check_world(const world::MendedWorld& level) {
  std::vector<Finding> findings;
  std::ranges::transform(level.flaws, std::back_inserter(findings), finding_of);
  check_heights(level.world, findings);
  check_overlaps(level.world, findings);
  std::ranges::stable_sort(findings, {}, &Finding::severity);
  return findings;
}

}  // namespace sectorkit::check
