#pragma once

#include <string>

#include "convert/textures/materials.hpp"
#include "convert/textures/sky_boxes.hpp"

namespace sectorkit::convert {

/// Adds to `script` Quake III's shaders for the skies, gratings, liquids and moving textures in
/// `folder`. Those that it has already stay as they are, unless `replace`.
void add_shaders(std::string& script, const Materials& materials, const SkyBoxes& skies,
                 const std::string& folder, bool replace);

}  // namespace sectorkit::convert
