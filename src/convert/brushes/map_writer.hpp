#pragma once

#include <functional>
#include <span>
#include <string>

#include "convert/entities/entities.hpp"
#include "convert/textures/materials.hpp"

namespace sectorkit::convert {

struct MapStyle {
  Format format = Format::valve;
  Placement placement;
  /// For Quake and Valve 220 the world's "wad" key, and for the others the textures' folder.
  std::string textures;
};

/// Hands the text of a map to `write`, piece by piece. Adds the textures that it names to
/// `materials`.
void write_map(std::span<const Entity> entities, const TexInfos& texinfos, const MapStyle& style,
               Materials& materials, const std::function<void(std::string_view)>& write);

}  // namespace sectorkit::convert
