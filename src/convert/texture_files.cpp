#include "convert/texture_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "convert/quake2_flags.hpp"
#include "image/picture_files.hpp"

namespace sectorkit::convert {
namespace {

using image::Picture;

constexpr std::size_t palette_size = 768;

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
  const bool is_quake = kind == TextureKind::mip || kind == TextureKind::wad2;
  Picture picture = is_quake && material.use == Use::sky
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

image::Palette target_palette(TextureKind kind, const std::filesystem::path& file,
                              const archive::Stack& stack) {
  if (kind != TextureKind::mip && kind != TextureKind::wad2 && kind != TextureKind::wal) return {};
  archive::Stack given;
  if (!file.empty()) {
    given.add(file);
    if (!given.files().empty() && given.files()[0].bytes.size() == palette_size) {
      return image::read_palette(given.files()[0].bytes, file.string());
    }
  }
  const archive::Stack& source = file.empty() ? stack : given;
  std::array names{"palette.lmp", "colormap.pcx"};
  if (kind == TextureKind::wal) std::swap(names[0], names[1]);
  for (const char* name : names) {
    if (const archive::Resource* resource = source.find(name)) {
      const Blob data = resource->read();
      const std::size_t size = std::min(data.size(), palette_size);
      return image::read_palette(data.slice(data.size() - size, size), resource->where());
    }
  }
  throw InputError(file.empty() ? "--palette" : file.string(),
                   "MIP, WAD2 and WAL textures need the target game's palette: a file of 768 "
                   "bytes, or a PAK with gfx/palette.lmp or pics/colormap.pcx");
}

EncodedTextures encode_textures(const Materials& materials, TextureKind kind,
                                const image::Palette& palette, const std::string& folder) {
  std::vector<const Material*> list;
  for (const auto& entry : materials.all()) list.push_back(&entry.second);
  std::vector<Blob> files(list.size());
  std::vector<std::string> faults(list.size());
  parallel_for(list.size(), [&](std::size_t i) {
    const Material& material = *list[i];
    Picture source;
    try {
      if (material.source.picture) source = material.source.picture();
    } catch (const InputError& error) {
      faults[i] = error.what();
    }
    if (source.pixels.empty()) {
      source = image::placeholder(material.source.width, material.source.height);
    }
    const Picture picture = fitted(source, material, kind);
    if (kind == TextureKind::tga) {
      files[i] = write_tga(picture);
    } else if (kind == TextureKind::png) {
      files[i] = write_png(picture);
    } else if (kind == TextureKind::wad3) {
      files[i] = write_half_life_mip(picture, material.name);
    } else if (kind == TextureKind::wal) {
      const quake2::Flags flags = quake2::flags_of(material.use);
      files[i] =
          write_wal(picture, folder + "/" + material.name, palette, flags.surface, flags.contents);
    } else {
      files[i] = write_mip(picture, material.name, palette);
    }
  });

  EncodedTextures result;
  std::set<std::string> damaged;
  for (std::size_t i = 0; i < list.size(); ++i) {
    result.files[list[i]->name] = files[i];

    if (!faults[i].empty()) {
      damaged.insert(fmt::format("{}; texture {} is a placeholder", faults[i],
                                 printable(list[i]->source.name)));
    }
  }
  result.notices.assign(damaged.begin(), damaged.end());
  return result;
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

std::vector<OutputFile> texture_files(const EncodedTextures& textures, TextureKind kind,
                                      const std::filesystem::path& place) {
  if (kind == TextureKind::wad2 || kind == TextureKind::wad3) {
    std::vector<Blob> mips;
    for (const auto& entry : textures.files) mips.push_back(entry.second);
    return {{place, {image::write_texture_wad(mips, kind == TextureKind::wad2 ? 2 : 3)}}};
  }
  constexpr std::array extensions{"", ".tga", ".png", ".mip", ".wal"};
  std::vector<OutputFile> files;
  for (const auto& [name, data] : textures.files) {
    // No file's name can hold the star of a liquid, so Quake's engines look for this.
    const std::string stem = name.starts_with('*') ? "#" + name.substr(1) : name;
    files.push_back({place / (stem + extensions[static_cast<std::size_t>(kind)]), {data}});
  }
  return files;
}

std::string shader_script(const Materials& materials, const std::string& folder) {
  constexpr std::array bodies{
      "",
      "  surfaceparm trans\n  surfaceparm alphashadow\n  surfaceparm nonsolid\n"
      "  { map @\n    alphaFunc GE128\n    depthWrite }\n"
      "  { map $lightmap\n    blendFunc filter\n    depthFunc equal }\n",
      "  surfaceparm sky\n  surfaceparm noimpact\n  surfaceparm nolightmap\n  skyParms - 512 -\n"
      "  { map @ }\n",
      "  surfaceparm water\n  surfaceparm trans\n  surfaceparm nonsolid\n  cull none\n"
      "  { map @\n    blendFunc blend\n    alphaGen const 0.6 }\n"};
  std::string script;
  for (const auto& [name, material] : materials.all()) {
    if (material.use == Use::opaque) continue;
    const std::string path = fmt::format("textures/{}/{}", folder, name);
    std::string body = bodies[static_cast<std::size_t>(material.use)];
    script += fmt::format("{}\n{{\n{}}}\n\n", path, body.replace(body.find('@'), 1, path));
  }
  return script;
}

}  // namespace sectorkit::convert
