#pragma once

#include "play/solve/route.hpp"
#include "viewer/session/messages.hpp"

// What the solver says of a level on one skill.
namespace sectorkit::viewer {

[[nodiscard]] RouteAnswer route_of(const solve::Course& course, solve::Goal goal);
[[nodiscard]] std::vector<Trap> traps_of(const solve::Course& course);
/// By generous moves, so that what it lists is out of every player's reach.
[[nodiscard]] Reach reach_of(const solve::Course& course);

}  // namespace sectorkit::viewer
