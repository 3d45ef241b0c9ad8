#pragma once

#include "risen3d/model.hpp"
#include "world/world.hpp"

namespace sectorkit::risen3d {

/// The level without its structures, as `doom::to_world` makes it, and with its things at their
/// heights. No definition is left as a texture's name, even if the model is empty.
[[nodiscard]] world::World ground_to_world(const Model& model, const doom::TextureSet& textures,
                                           play::Game game);

/// Adds the structures as solids to that world, once it has its movers and triggers. They ride on
/// lifts and moving floors.
void add_structures(world::World& world, const Model& model, const doom::TextureSet& textures);

}  // namespace sectorkit::risen3d
