#include "convert/textures/texture_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "convert/brushes/quake2_flags.hpp"
#include "image/picture_files.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::convert {
namespace {

using image::Picture;

/// Quake's sky is two squares: a layer in front, black where it is clear, and one behind.
Picture quake_sky(const Picture& source) {
  const Picture behind = resized(source, 128, 128);
  Picture sky(256, 128);
  for (int y = 0; y < 128; ++y) {
    for (int x = 0; x < 128; ++x) sky.at(128 + x, y) = behind.at(x, y);
  }
  return sky;
}

Picture fitted(const Picture& source, const Material& material, TextureKind kind) {
  Picture picture = is_quake(kind) && material.use == Use::sky
                        ? quake_sky(source)
                        : resized(source, material.width, material.height);
  if (material.use != Use::masked) {
    for (image::Colour& pixel : picture.pixels) {
      if (pixel.alpha == 0) pixel = {};
      pixel.alpha = 255;
    }
  }
  return picture;
}

}  // namespace

TextureFiles TextureEncoder::encode(std::span<const Material* const> materials) {
  TextureFiles result;
  if (kind_ == TextureKind::none) return result;
  parallel_for(materials.size(), [&](std::size_t i) {
    const Material& material = *materials[i];
    std::unique_lock all(mutex_);
    File& file = files_[material.name];
    all.unlock();
    const std::scoped_lock one(file.mutex);
    if (file.bytes.empty()) file.bytes = file_of(material);
  });
  const std::scoped_lock all(mutex_);
  for (const Material* material : materials) result[material->name] = files_[material->name].bytes;
  return result;
}

Picture TextureEncoder::picture_of(const world::Texture& texture) {
  Picture picture;
  try {
    if (texture.picture) picture = texture.picture();
  } catch (const InputError& error) {
    const std::scoped_lock all(mutex_);
    notices_.insert(
        fmt::format("{}; texture {} is a placeholder", error.what(), printable(texture.name)));
  }
  if (picture.is_cut_short) {
    const std::scoped_lock all(mutex_);
    notices_.insert(
        fmt::format("texture {} has a picture that is cut short; what there is of it is drawn",
                    printable(texture.name)));
  }
  if (picture.pixels.empty()) picture = image::placeholder(texture.width, texture.height);
  return picture;
}

Blob TextureEncoder::file_of(const Material& material) {
  const Picture picture = fitted(picture_of(material.source), material, kind_);
  const quake2::Flags flags = quake2::flags_of(material.use);
  switch (kind_) {
    case TextureKind::tga:
      return write_tga(picture);
    case TextureKind::png:
      return write_png(picture);
    case TextureKind::wad3:
      return write_half_life_mip(picture, material.name);
    case TextureKind::wal:
      return write_wal(picture, folder_ + "/" + material.name, palette_, flags.surface,
                       flags.contents,
                       material.next_frame.empty() ? "" : folder_ + "/" + material.next_frame);
    default:
      return write_mip(picture, material.name, palette_);
  }
}

std::optional<std::string> missing_textures_notice(const Materials& materials) {
  constexpr std::size_t most_named = 20;
  std::set<std::string> missing;
  for (const auto& [name, material] : materials.all()) {
    if (!material.source.picture) missing.insert(printable(material.source.name));
  }
  if (missing.empty()) return std::nullopt;
  std::string names;
  std::size_t count = 0;
  for (const std::string& name : missing) {
    if (++count <= most_named) names += (count == 1 ? "" : ", ") + name;
  }
  return fmt::format(
      "placeholders of a guessed size stand in for {} ({}{}); name the game's own files first",
      counted(count, "missing texture"), names, count > most_named ? ", ..." : "");
}

void add_texture_files(Outputs& outputs, const TextureFiles& textures, TextureKind kind,
                       const std::filesystem::path& place) {
  if (is_wad(kind)) {
    std::vector<Blob> mips;
    for (const auto& entry : textures) mips.push_back(entry.second);
    outputs.add_shared(place, image::write_texture_wad(mips, is_quake(kind) ? 2 : 3));
    return;
  }
  constexpr std::array extensions{"", ".tga", ".png", ".mip", ".wal"};
  const std::vector<TextureFiles::value_type> files(textures.begin(), textures.end());
  parallel_for(files.size(), [&](std::size_t i) {
    const auto& [name, data] = files[i];
    // No file's name can hold the star of a liquid, so Quake's engines look for this.
    const std::string stem = name.starts_with('*') ? "#" + name.substr(1) : name;
    outputs.add_shared(place / (stem + extensions[static_cast<std::size_t>(kind)]), data);
  });
}

}  // namespace sectorkit::convert
