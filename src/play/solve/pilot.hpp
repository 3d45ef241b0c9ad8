#pragma once

#include <string>
#include <vector>

#include "play/solve/playthrough.hpp"
#include "play/solve/route.hpp"

namespace sectorkit::solve {

struct Piloting {
  std::vector<TicCommand> commands;
  /// Why they do not get to the route's end, as in "the player dies near (0, 64)"; or empty.
  std::string failure;
};

/// Finds the commands that take a playthrough along a route.
[[nodiscard]] Piloting pilot(const Course& course, const Route& route);

}  // namespace sectorkit::solve
