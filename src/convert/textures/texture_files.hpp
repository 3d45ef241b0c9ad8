#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "convert/output.hpp"
#include "convert/textures/materials.hpp"

namespace sectorkit::convert {

/// Materials as files of one kind, by name.
using TextureFiles = std::map<std::string, Blob>;

/// Makes the file of each material once. Threads may share it.
class TextureEncoder {
 public:
  /// `folder` is where Quake II will look for them, below "textures".
  TextureEncoder(TextureKind kind, const image::Palette& palette, std::string folder)
      : kind_(kind), palette_(palette), folder_(std::move(folder)) {}

  /// Nothing if the kind is `none`.
  [[nodiscard]] TextureFiles encode(std::span<const Material* const> materials);

  // Only once no thread is encoding.
  [[nodiscard]] std::size_t count() const { return files_.size(); }
  /// On those that were damaged, and became placeholders.
  [[nodiscard]] const std::set<std::string>& notices() const { return notices_; }

 private:
  struct File {
    std::mutex mutex;
    Blob bytes;
  };

  [[nodiscard]] image::Picture picture_of(const world::Texture& texture);
  [[nodiscard]] Blob file_of(const Material& material);

  TextureKind kind_;
  image::Palette palette_;
  std::string folder_;
  std::mutex mutex_;
  std::map<std::string, File> files_;
  std::set<std::string> notices_;
};

/// Names the materials that have no picture, if there are any.
[[nodiscard]] std::optional<std::string> missing_textures_notice(const Materials& materials);

/// One WAD at `place`, or a file for each texture in that folder.
void add_texture_files(Outputs& outputs, const TextureFiles& textures, TextureKind kind,
                       const std::filesystem::path& place);

}  // namespace sectorkit::convert
