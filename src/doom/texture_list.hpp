#pragma once

#include <span>
#include <string>
#include <vector>

#include "sectorkit/blob.hpp"

namespace sectorkit::doom {

/// How a texture is composed. Names are in capitals.
struct TextureDefinition {
  enum class Kind { wall, flat, wall_and_flat, other };

  struct Patch {
    int x = 0;
    int y = 0;
    std::string name;
    bool flips_x = false;
    bool flips_y = false;
    int quarter_turns = 0;  ///< 0 to 3, clockwise and after the flips.
    double opacity = 1;
  };

  std::string name;
  Kind kind = Kind::wall;
  int width = 0;
  int height = 0;
  double x_scale = 1;  ///< Texels per map unit.
  double y_scale = 1;
  bool pans_in_map_units = false;  ///< Otherwise a wall's offsets count texels.
  std::vector<Patch> patches;
};

/// Reads PNAMES. Throws InputError if it is damaged.
[[nodiscard]] std::vector<std::string> read_patch_names(const Blob& lump, const std::string& where);

/// Reads TEXTURE1 or TEXTURE2, in Doom's layout or Strife's. Throws InputError if it is damaged.
[[nodiscard]] std::vector<TextureDefinition> read_texture_list(
    const Blob& lump, const std::string& where, std::span<const std::string> patch_names);

}  // namespace sectorkit::doom
