#pragma once

#include <string>

#include "play/solve/route.hpp"
#include "sectorkit/blob.hpp"

namespace sectorkit::solve {

struct Demo {
  Blob bytes;  ///< Empty if there is a refusal.
  int tics = 0;
  std::string refusal;  ///< As in "the route has a fight".
};

/// A demo of a route without monsters: of Doom 1.9, Boom 2.02, MBF, MBF21 or Heretic, as the level
/// needs. There is one only if our own simulation plays it to the route's end.
[[nodiscard]] Demo record_demo(const Course& course, const Route& route);

/// Whether bytes are shaped like a demo that `record_demo` or an engine wrote.
[[nodiscard]] bool looks_like_demo(std::string_view bytes);

}  // namespace sectorkit::solve
