#include "doom/textures.hpp"

#include <algorithm>

#include "base/byte_reader.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "doom/pictures.hpp"

namespace sectorkit::doom {
namespace {

using archive::Resource;

/// Many times what any list has, though its definitions may all claim the same bytes.
constexpr std::size_t max_patches_in_a_list = 1'000'000;

bool is_in(const Resource& resource, std::string_view folder) {
  return same_name(resource.path.substr(0, folder.size()), folder);
}

std::vector<std::string> read_patch_names(const Resource& lump) {
  ByteReader reader(lump.read(), lump.where());
  std::vector<std::string> names(reader.expect(reader.u32le(), 8));
  for (std::string& name : names) name = to_upper(reader.name(8));
  return names;
}

/// Strife's definitions lack two unused fields.
bool is_strife_list(ByteReader reader, std::uint32_t first_offset) {
  reader.seek(first_offset);
  reader.skip(18);
  return reader.u16le() != 0 || reader.i16le() <= 0;
}

void paste(image::Picture& canvas, const image::Picture& patch, int left, int top) {
  for (int y = std::max(0, -top); y < std::min(patch.height, canvas.height - top); ++y) {
    for (int x = std::max(0, -left); x < std::min(patch.width, canvas.width - left); ++x) {
      if (patch.at(x, y).alpha != 0) canvas.at(left + x, top + y) = patch.at(x, y);
    }
  }
}

const Resource* find_in(const auto& resources, const std::string& name) {
  const auto found = resources.find(name);
  return found == resources.end() ? nullptr : found->second;
}

}  // namespace

TextureSet::TextureSet(const archive::Stack& stack) {
  std::vector<const Resource*> lists;
  std::vector<const Resource*> name_lists;
  for (const Resource& resource : stack.resources()) {
    const std::string name = to_upper(resource.stem());
    if (name == "TEXTURE1" || name == "TEXTURE2") lists.push_back(&resource);
    if (name == "PNAMES") name_lists.push_back(&resource);
    if (name != resource.name()) by_path_[to_upper(resource.path)] = &resource;
    if (is_in(resource, "textures/")) walls_[name] = &resource;
    if (is_in(resource, "flats/")) {
      flats_[name] = &resource;
    } else if (const Resource*& patch = patches_[name];
               patch == nullptr || !is_in(*patch, "patches/") || !is_in(resource, "sprites/")) {
      patch = &resource;
    }
  }
  if (const Resource* playpal = find_in(patches_, "PLAYPAL")) {
    palette_ =
        std::make_shared<image::Palette>(image::read_palette(playpal->read(), playpal->where()));
  }
  for (const Resource* list : lists) {
    // A list goes with the names in its own file, or else with the last before it.
    const Resource* names = nullptr;
    for (const Resource* candidate : name_lists) {
      if (candidate < list || candidate->origin == list->origin) names = candidate;
    }
    if (names != nullptr) read_definitions(*list, *names);
  }
}

void TextureSet::read_definitions(const Resource& list, const Resource& names) {
  const std::vector<std::string> patch_names = read_patch_names(names);
  ByteReader reader(list.read(), list.where());
  std::vector<std::uint32_t> offsets(reader.expect(reader.u32le(), 4));
  for (std::uint32_t& offset : offsets) offset = reader.u32le();
  const std::size_t unused = !offsets.empty() && is_strife_list(reader, offsets[0]) ? 0 : 4;
  std::size_t patches = 0;
  // Within one list, the first of a name counts.
  std::ranges::reverse(offsets);
  for (const std::uint32_t offset : offsets) {
    reader.seek(offset);
    Definition& definition = definitions_[to_upper(reader.name(8))] = {};
    reader.skip(2);
    for (double* scale : {&definition.x_scale, &definition.y_scale}) {
      if (const int eighths = reader.u8(); eighths != 0) *scale = eighths / 8.0;
    }
    definition.width = reader.i16le();
    definition.height = reader.i16le();
    reader.skip(unused);
    definition.patches.resize(reader.expect(reader.u16le(), 6 + unused));
    if ((patches += definition.patches.size()) > max_patches_in_a_list) {
      throw InputError(list.where(), "places more patches than any engine could");
    }
    for (Patch& patch : definition.patches) {
      patch = {reader.i16le(), reader.i16le()};
      const std::size_t index = reader.u16le();
      patch.name = index < patch_names.size() ? patch_names[index] : "#" + std::to_string(index);
      reader.skip(unused);
    }
  }
}

ScaledTexture TextureSet::find(std::string_view given_name, bool for_flat) const {
  const std::string name = to_upper(given_name);
  const Resource* const flat = find_in(flats_, name);
  const Resource* const wall = find_in(walls_, name);
  const auto definition = definitions_.find(name);
  const bool has_wall = wall != nullptr || definition != definitions_.end();
  if (flat != nullptr && (for_flat || !has_wall))
    return single(has_wall ? name + "_FLAT" : name, *flat);
  if (wall != nullptr) return single(name, *wall);
  if (has_wall) return composed(name, definition->second);
  for (const Resources* others : {&by_path_, &patches_}) {
    if (const Resource* other = find_in(*others, name)) return single(name, *other);
  }
  return {{name, 64, 128}};
}

ScaledTexture TextureSet::single(std::string name, const Resource& resource) const {
  try {
    const PictureLump lump{resource.read(), resource.where(), is_in(resource, "flats/")};
    const auto [width, height] = lump.size();
    return {{name, width, height, [lump, palette = palette_] { return lump.read(palette.get()); }}};
  } catch (const InputError& error) {
    return {{std::move(name), 64, 128, [error]() -> image::Picture { throw InputError(error); }}};
  }
}

ScaledTexture TextureSet::composed(const std::string& name, const Definition& definition) const {
  std::vector<std::optional<Resource>> lumps;
  for (const Patch& patch : definition.patches) {
    const Resource* lump = find_in(patches_, patch.name);
    if (lump == nullptr) lump = find_in(flats_, patch.name);
    lumps.push_back(lump == nullptr ? std::nullopt : std::optional(*lump));
  }
  const auto draw = [name, definition, lumps, palette = palette_] {
    image::check_picture_size(definition.width, definition.height, printable(name));
    image::Picture canvas(definition.width, definition.height);
    for (std::size_t i = 0; i < lumps.size(); ++i) {
      const Patch& patch = definition.patches[i];
      if (!lumps[i]) throw InputError("patch " + printable(patch.name), "is missing");
      const PictureLump lump{lumps[i]->read(), lumps[i]->where(), is_in(*lumps[i], "flats/")};
      paste(canvas, lump.read(palette.get()), patch.x, patch.y);
    }
    return canvas;
  };
  const auto side = [](int size) { return size < 1 || size > image::max_picture_side ? 64 : size; };
  return {{name, side(definition.width), side(definition.height), draw},
          definition.x_scale,
          definition.y_scale};
}

}  // namespace sectorkit::doom
