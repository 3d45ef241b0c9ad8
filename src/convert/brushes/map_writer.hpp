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
  std::string textures;  ///< Their folder, or else the world's "wad" key.
  bool names_folder = false;
};

/// Hands the text of a map to `write`, piece by piece. Adds the textures that it names to
/// `materials`.
void write_map(std::span<const Entity> entities, const TexInfos& texinfos, const MapStyle& style,
               Materials& materials, const std::function<void(std::string_view)>& write);

}  // namespace sectorkit::convert
