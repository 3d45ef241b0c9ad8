#include "viewer/session/route_layers.hpp"

#include <fmt/core.h>

#include "play/solve/faults.hpp"
#include "play/solve/solve.hpp"

namespace sectorkit::viewer {
namespace {

/// A place that lies straight on from the two before it takes the place of the last.
void extend(Coordinates& walk, geometry::Vec2 to) {
  if (const std::size_t size = walk.size(); size >= 4) {
    const geometry::Vec2 last{walk[size - 2], walk[size - 1]};
    const geometry::Vec2 before = last - geometry::Vec2{walk[size - 4], walk[size - 3]};
    if (cross(before, to - last) == 0 && dot(before, to - last) >= 0) walk.resize(size - 2);
  }
  walk.insert(walk.end(), {to.x, to.y});
}

Way way_of(const solve::Course& course, const solve::Route& route) {
  using Act = solve::Waypoint::Act;
  Way way;
  for (const solve::Waypoint& point : route.waypoints) {
    if (point.act == Act::leap && !way.walks.empty()) extend(way.walks.back(), point.aim);
    if (way.walks.empty() || point.act == Act::leap || point.act == Act::teleport)
      way.walks.emplace_back();
    extend(way.walks.back(), point.at);
  }
  for (const solve::Step& step : steps_of(course, route))
    way.steps.push_back({step.text, {step.at.x, step.at.y}});
  return way;
}

}  // namespace

RouteAnswer route_of(const solve::Course& course, solve::Goal goal) {
  const solve::Solution solution = solve::solve(course, goal);
  RouteAnswer answer{{fmt::format("Can a player reach {} on skill {}: {}", describe(goal),
                                  course.skill, name_of(solution.verdict))}};
  answer.sentences.insert(answer.sentences.end(), solution.reasons.begin(), solution.reasons.end());
  if (solution.route) answer.way = way_of(course, *solution.route);
  return answer;
}

std::vector<Trap> traps_of(const solve::Course& course) {
  std::vector<Trap> traps;
  for (const solve::Softlock& found : find_softlocks(course))
    traps.push_back({{found.at.x, found.at.y}, found.hurts, way_of(course, found.route)});
  return traps;
}

Reach reach_of(const solve::Course& course) {
  solve::Unreachable found = find_unreachable(course, true);
  if (found.floors) return {"", std::move(*found.floors)};
  return {!course.doubt.empty()      ? course.doubt
          : course.start == no_index ? "the level has no start"
                                     : "the search gives no answer"};
}

}  // namespace sectorkit::viewer
