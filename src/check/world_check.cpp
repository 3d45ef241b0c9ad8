#include "check/world_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "world/overlaps.hpp"

namespace sectorkit::check {
namespace {

Position position_of(world::Vec3 place) { return {place.x, place.y}; }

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

using SectorPair = std::array<std::uint32_t, 2>;

/// For each pair, the middle of the longest edge around the faces where they share space.
std::map<SectorPair, Position> place_overlaps(const world::World& world,
                                              const world::SectorArrangement& plan,
                                              std::span<const SectorPair> pairs) {
  std::map<SectorPair, std::pair<double, Position>> longest;
  for (std::uint32_t face = 0; face < plan.lines().face_count; ++face) {
    const auto sectors = plan.sectors_of(face);
    for (std::size_t i = 0; i < sectors.size(); ++i) {
      for (std::size_t j = i + 1; j < sectors.size(); ++j) {
        const SectorPair pair{sectors[i], sectors[j]};
        const world::Sector& a = world.sectors[pair[0]];
        const world::Sector& b = world.sectors[pair[1]];
        if (!std::ranges::binary_search(pairs, pair) ||
            clearance(plan, face, a.ceiling.plane, b.floor.plane).most <= 0 ||
            clearance(plan, face, b.ceiling.plane, a.floor.plane).most <= 0)
          continue;
        for (const std::uint32_t half : plan.border_of(face)) {
          const world::Vec3 from = in_space(plan.lines().from(half));
          const world::Vec3 to = in_space(plan.lines().to(half));
          longest[pair] =
              std::max(longest[pair], {length(to - from), position_of((from + to) * 0.5)});
        }
      }
    }
  }
  std::map<SectorPair, Position> places;
  for (const auto& [pair, edge] : longest) places[pair] = edge.second;
  return places;
}

void check_overlaps(const world::World& world, std::vector<Finding>& findings) {
  const world::SectorArrangement plan(world.sectors, world.where);
  const std::vector<SectorPair> pairs = find_overlaps(world, plan);
  std::map<SectorPair, Position> places = place_overlaps(world, plan, pairs);
  for (const SectorPair& pair : pairs) {
    findings.push_back(
        {.severity = Severity::info,
         .code = "sectors-overlap",
         .message = fmt::format("sectors {} and {} overlap in space; a brush map shows them as one",
                                pair[0], pair[1]),
         .sector = pair[0],
         .position = places[pair]});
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
