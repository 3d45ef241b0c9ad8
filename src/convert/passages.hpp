#pragma once

#include "convert/clearance.hpp"
#include "sectorkit/convert_options.hpp"

// Quake's player is as large as Doom's, but needs some room to spare and takes lower steps.
namespace sectorkit::convert {

/// Raises by one unit each ceiling under which the player would only just fit.
void make_headroom(world::World& world, const Clearance& clearance, const Options& options);

/// Puts clips at the foot of each step that the source's player takes, and that is too high or
/// under too low a lintel for the game's.
void add_step_clips(world::World& world, const Clearance& clearance, const Options& options);

}  // namespace sectorkit::convert
