#pragma once

#include <span>
#include <string>

#include "base/blob.hpp"
#include "convert/entities.hpp"
#include "convert/materials.hpp"

namespace sectorkit::convert {

struct MapStyle {
  Format format = Format::valve;
  Placement placement;
  /// For Quake and Valve 220 the world's "wad" key, and for the others the textures' folder.
  std::string textures;
};

/// The text of a map, in pieces. Adds the textures that it names to `materials`.
[[nodiscard]] std::vector<Blob> write_map(std::span<const Entity> entities,
                                          const Finishes& finishes, const MapStyle& style,
                                          Materials& materials);

}  // namespace sectorkit::convert
