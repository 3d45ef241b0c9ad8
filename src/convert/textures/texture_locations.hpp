#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "convert/convert.hpp"
#include "convert/textures/materials.hpp"

namespace sectorkit::convert {

/// Where a conversion's textures go, and what its maps call that folder.
class TextureLocations {
 public:
  /// Throws InputError if a map could not name the folder.
  TextureLocations(const Options& options, TextureKind kind, std::span<const Job> jobs);

  /// Whether maps put the folder before each name. If not, they name a WAD.
  [[nodiscard]] bool names_folder() const { return names_folder_; }
  /// The folder below "textures", for Quake II and III.
  [[nodiscard]] const std::string& folder() const { return folder_; }
  /// The folder or WAD that they are extracted to; empty if they are not.
  [[nodiscard]] const std::filesystem::path& output() const { return output_; }
  /// Quake III's script for those that are extracted.
  [[nodiscard]] std::filesystem::path shaders() const;
  /// The file of one face of a sky box.
  [[nodiscard]] std::filesystem::path sky_face(const std::string& box,
                                               std::string_view suffix) const;
  /// A notice if Quake II would cut the path of one of them short. Throws InputError instead for
  /// WAL files, which no other game could use.
  [[nodiscard]] std::optional<std::string> check_lengths(const Materials& materials) const;
  /// As `MapStyle::textures`, for the map at a path.
  [[nodiscard]] std::string reference_in(const std::filesystem::path& map) const;

 private:
  const Options& options_;
  TextureKind kind_;
  bool is_wad_;
  bool names_folder_;
  std::string folder_;
  std::filesystem::path game_folder_;  ///< The one that has the folder "maps", or else the maps.
  std::filesystem::path output_;
};

}  // namespace sectorkit::convert
