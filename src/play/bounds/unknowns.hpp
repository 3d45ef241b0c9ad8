#pragma once

#include <string>

#include "play/bounds/height_ranges.hpp"
#include "play/specials/machinery.hpp"

// What a level has beyond the parts that we understand. Each such part may do all that an engine
// allows it. The reasons read as in "the level has scripts", and are empty if there is none.
namespace sectorkit::play {

/// Why sight may pass the level's walls: by a portal, or because they move.
[[nodiscard]] std::string doubt_about_walls(const doom::Level& level, const Rules& rules);

/// Why any plane may be at any height.
[[nodiscard]] std::string doubt_about_heights(const Machinery& machinery, Trust trust);

/// Whether a type is of no game, port or given patch, so that only a missing file can define it.
[[nodiscard]] bool is_undefined_thing(int type, const Rules& rules);

/// Whether a sector's or a vertex's further UDMF fields are all known to leave planes as stored.
[[nodiscard]] bool keeps_planes(const doom::Fields& fields);

}  // namespace sectorkit::play
