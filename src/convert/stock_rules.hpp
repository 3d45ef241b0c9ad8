#pragma once

#include <span>

#include "convert/entities/spawns.hpp"

namespace sectorkit::convert {

/// Changes a world's machinery to what the format's game can run without a mod, and notes what
/// that costs in its `changes`.
void suit_to_game(world::World& world, const Clearance& clearance, std::span<const Spawn> spawns,
                  const Options& options);

/// Sentences that name the world's changes, and that say if its exit is out of reach.
[[nodiscard]] std::vector<std::string> play_notices(const world::World& world,
                                                    const Clearance& clearance,
                                                    const Options& options);

/// Only a touch ends a level of Quake. So an exit that is shot, or that a death opens, becomes a
/// teleporter to a closet outside the level, whose floor ends it.
void add_exit_closets(world::World& world, std::vector<Spawn>& spawns, const Options& options);

}  // namespace sectorkit::convert
