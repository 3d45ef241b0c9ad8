#pragma once

#include "base/bit_matrix.hpp"
#include "sectorkit/progress.hpp"
#include "sight/scene/scene.hpp"

namespace sectorkit::sight {

/// Sets the bit in row A and column B exactly if a clear line, which the path rules allow and which
/// does not merely graze a wall, leads from inside area A to inside area B. The diagonal is set.
///
/// Turn such a line counterclockwise until it is stuck. It is then a tangent from a corner of A or
/// of B, or a bitangent of two walls. docs/mapping/sight.md has the argument.
[[nodiscard]] BitMatrix find_visible(const Scene& scene, const Progress& progress = {});

}  // namespace sectorkit::sight
