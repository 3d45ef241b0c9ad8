#pragma once

#include "risen3d/model.hpp"

// The stages of `read_model` that follow the reading of its lines, in their order.
namespace sectorkit::risen3d {

/// Also carries the lines of each lift as far as it has moved.
void add_lifts(Model& model, const play::Machinery& machinery,
               std::span<const doom::Sector> stored);
void add_flats(Model& model, const play::Machinery& machinery,
               std::span<const doom::Sector> stored);
void mark_overlays(Model& model, const play::Machinery& machinery);

}  // namespace sectorkit::risen3d
