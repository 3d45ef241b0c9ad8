#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace sectorkit::convert {

enum class Format { quake, valve, quake2, quake3, gltf };

enum class TextureKind { none, tga, png, mip, wal, wad2, wad3 };

/// Whether a format is for the first Quake and its kin, which tell all by names and have no flags.
[[nodiscard]] constexpr bool is_quake(Format format) {
  return format == Format::quake || format == Format::valve;
}

/// Whether textures are in Quake's own form and colours.
[[nodiscard]] constexpr bool is_quake(TextureKind kind) {
  return kind == TextureKind::mip || kind == TextureKind::wad2;
}

[[nodiscard]] constexpr bool is_wad(TextureKind kind) {
  return kind == TextureKind::wad2 || kind == TextureKind::wad3;
}

/// What to leave out. Without its walls, floors or ceilings a map is not sealed.
struct Skip {
  bool walls = false;
  bool floors = false;
  bool ceilings = false;
  bool masks = false;
  bool things = false;  ///< All but the starts.
  bool lights = false;
  bool movers = false;     ///< Doors and lifts stay where they start, as part of the world.
  bool sprites = false;    ///< In glTF, the pictures of things.
  bool collision = false;  ///< In glTF, the mesh of what stops a player.
};

struct Options {
  Format format = Format::valve;
  double horizontal_scale = 1;
  double vertical_scale = 1;
  bool centre = false;
  double wall_thickness = 4;  ///< In units of the output, whatever the scale.
  Skip skip;

  /// What to extract. By default what the format's game reads; glTF embeds PNGs.
  std::optional<TextureKind> textures;
  /// The folder, or for a WAD the file, that gets them. By default a WAD is beside the levels, and
  /// a folder is where the game looks for it.
  std::filesystem::path texture_output;
  /// Where a map says that its textures are: a folder under "textures" for Quake II and III, and
  /// a WAD for the others, or if it ends in ".wad". By default, where they are extracted to.
  std::string texture_folder;
  /// For MIP, WAL and WAD2: 768 bytes, or an archive that holds the game's palette. By default
  /// the stack is searched for one. Quake's is built in.
  std::filesystem::path palette;
  std::filesystem::path thing_catalog;  ///< Replaces the built-in one.
  /// For glTF: a regions file, by which the one level is split into nodes.
  std::filesystem::path regions;

  bool replace = false;  ///< Whether files that exist may be replaced.
  /// Whether the sky is written as a box. By default it is for a map with textures, and not for
  /// glTF.
  std::optional<bool> sky_box;
};

}  // namespace sectorkit::convert
