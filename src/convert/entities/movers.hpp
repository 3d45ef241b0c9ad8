#pragma once

#include <map>

#include "convert/entities/wiring.hpp"

namespace sectorkit::convert {

/// The name that starts each move. One that nothing can start has none.
using MoveNames = std::map<world::MoveId, std::string>;

/// Makes doors and platforms of each mover's brushes.
[[nodiscard]] MoveNames add_mover_entities(Wiring& wiring, const Shell& shell,
                                           std::vector<std::vector<Brush>> brushes);

/// Seconds from a move's start until it is at rest again.
[[nodiscard]] double duration_of(const world::Move& move);

}  // namespace sectorkit::convert
