#include "doom/assets/textures.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "doom/assets/composition.hpp"
#include "doom/assets/texture_text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

using Kind = TextureDefinition::Kind;

using archive::Resource;

/// For files that include files, and for textures that have textures as patches.
constexpr int max_depth = 16;
/// In one texture, with those of the textures in it. Real ones have a few hundred at most.
constexpr std::size_t max_patches = 4096;

bool is_at_top(const Resource& resource) {
  return resource.origin.empty() || resource.path == resource.name();
}

/// A project may split its definitions into TEXTURES.walls, TEXTURES.flats and so on.
bool is_texture_text(const Resource& resource) {
  const std::string_view name = resource.name();
  return same_name(name.substr(0, name.find('.')), "TEXTURES") && is_at_top(resource) &&
         !matches_mask(name, "*.wad") && !archive::names_zip(name);
}

/// Other folders hold sounds, bright maps and the like, often under the names of patches.
bool may_be_patch(const Resource& resource) {
  constexpr std::array folders{"patches/", "textures/", "sprites/", "graphics/"};
  return is_at_top(resource) ||
         std::ranges::any_of(folders, [&](const char* folder) { return is_in(resource, folder); });
}

/// Whether a resource is of a later file than another, in the same stack.
bool overrides(const Resource& resource, const Resource& other) {
  return &resource > &other && resource.origin != other.origin;
}

template <class Sources>
auto find_in(const Sources& sources, const std::string& name) {
  const auto found = sources.find(name);
  return found == sources.end() ? nullptr : &found->second;
}

}  // namespace

TextureSet::TextureSet(const archive::Stack& stack) {
  std::vector<const Resource*> lists;
  std::vector<const Resource*> name_lists;
  std::vector<const Resource*> texts;
  std::uint32_t flats_file = no_index;
  for (const Resource& resource : stack.resources()) {
    const std::string name = to_upper(resource.stem());
    if (name == "TEXTURE1" || name == "TEXTURE2") lists.push_back(&resource);
    if (name == "PNAMES") name_lists.push_back(&resource);
    if (is_texture_text(resource)) texts.push_back(&resource);
    add_picture(resource, name);
    if (!is_in(resource, "flats/")) continue;
    if (std::exchange(flats_file, resource.container) != resource.container)
      listings_[1].emplace_back();
    listings_[1].back().push_back(name);
  }
  const Source* playpal = find_in(patches_, "PLAYPAL");
  if (playpal == nullptr) playpal = find_in(others_, "PLAYPAL");
  const auto unless_damaged = [&](const auto& add) {
    try {
      add();
    } catch (const InputError& error) {
      notices_.push_back(std::string(error.what()) + "; it counts as missing");
    }
  };
  if (playpal != nullptr) {
    unless_damaged([&] {
      palette_ = std::make_shared<image::Palette>(
          image::read_palette(playpal->lump->read(), playpal->lump->where()));
    });
  }
  for (const Resource* list : lists) {
    // A list goes with the names in its own file, or else with the last before it.
    const Resource* names = nullptr;
    for (const Resource* candidate : name_lists) {
      if (!overrides(*candidate, *list)) names = candidate;
    }
    if (names != nullptr) unless_damaged([&] { add_list(*list, *names); });
  }
  for (const Resource* text : texts) unless_damaged([&] { add_text(*text); });
  const Source* const animated = find_in(patches_, "ANIMATED");
  unless_damaged([&] {
    animations_ = Animations(listings_, animated == nullptr ? Blob() : animated->lump->read());
  });
}

void TextureSet::add_picture(const Resource& lump, const std::string& name) {
  if (name != lump.name()) by_path_[to_upper(lump.path)] = {&lump};
  // The sixth letter is the side that is seen: 1 for the front, or 0 for all.
  if (name.size() >= 6 && (name[5] == '0' || name[5] == '1') && is_in(lump, "sprites/"))
    sprites_[name.substr(0, 5)] = {&lump};
  if (is_in(lump, "textures/")) walls_[name] = {&lump};
  if (is_in(lump, "flats/")) {
    flats_[name] = flat_lumps_[name] = {&lump};
  } else if (!may_be_patch(lump)) {
    others_[name] = {&lump};
  } else if (const Resource*& patch = patches_[name].lump;
             patch == nullptr || !is_in(*patch, "patches/") || !is_in(lump, "sprites/")) {
    patch = &lump;
  }
}

void TextureSet::add_list(const Resource& list, const Resource& names) {
  std::vector<TextureDefinition> definitions =
      read_texture_list(list.read(), list.where(), read_patch_names(names.read(), names.where()));
  Animations::Listing& listing = listings_[0].emplace_back();
  for (const TextureDefinition& definition : definitions) listing.push_back(definition.name);
  // Within one list, the first of a name counts.
  std::ranges::reverse(definitions);
  for (TextureDefinition& definition : definitions) {
    Source& wall = walls_[definition.name];
    const bool is_picture = wall.lump != nullptr && !wall.definition;
    if (!is_picture) wall = {&list, std::make_shared<TextureDefinition>(std::move(definition))};
  }
}

void TextureSet::add_text(const Resource& text) {
  std::unordered_set<const Resource*> seen;
  for (TextureDefinition& read : read_text(text, 0, seen)) {
    const Source source{&text, std::make_shared<TextureDefinition>(std::move(read))};
    const auto put = [&](Sources& sources) {
      Source& old = sources[source.definition->name];
      if (old.lump == nullptr || !overrides(*old.lump, text)) old = source;
    };
    const Kind kind = source.definition->kind;
    if (kind == Kind::wall || kind == Kind::wall_and_flat) put(walls_);
    if (kind == Kind::flat || kind == Kind::wall_and_flat) put(flats_);
    if (kind == Kind::other) put(others_);
  }
}

std::vector<TextureDefinition> TextureSet::read_text(
    const Resource& text, int depth, std::unordered_set<const Resource*>& seen) const {
  if (!seen.insert(&text).second) return {};
  if (depth > max_depth) throw InputError(text.where(), "is included through more than 16 files");
  return read_texture_text(text.read().text(), text.where(), [&](const std::string& name) {
    const Source* file = find_in(by_path_, name);
    if (file == nullptr) file = find_in(patches_, name);
    // An engine only warns of one that is missing, and its textures then get their own notice.
    return file == nullptr ? std::vector<TextureDefinition>()
                           : read_text(*file->lump, depth + 1, seen);
  });
}

ScaledTexture TextureSet::find(std::string_view given_name, bool for_flat) const {
  const std::string name = to_upper(given_name);
  ScaledTexture found = find_still(name, for_flat);
  // One name has one look, whether a wall or a plane shows it.
  const bool is_flat = flats_.contains(name) && (for_flat || !walls_.contains(name));
  if (const Animations::Cycle* const cycle = animations_.cycle_of(name, is_flat)) {
    found.texture.frame_time = cycle->tics / tics_per_second;
    for (const std::string& frame : cycle->later_frames)
      found.texture.later_frames.push_back(find_still(frame, is_flat).texture.picture);
  }
  return found;
}

std::optional<SpritePicture> TextureSet::find_sprite(std::string_view frame) const {
  const Source* const source = find_in(sprites_, std::string(frame));
  if (source == nullptr) return std::nullopt;
  try {
    const std::array origin = picture_in(*source->lump).origin();
    return SpritePicture{texture_of(std::string(frame) + "_SPRITE", *source).texture, origin};
  } catch (const InputError&) {
    return std::nullopt;  // A level does not need it.
  }
}

ScaledTexture TextureSet::find_still(const std::string& name, bool for_flat) const {
  const Source* const flat = find_in(flats_, name);
  const Source* const wall = find_in(walls_, name);
  if (flat != nullptr && for_flat && wall != nullptr && *wall != *flat) {
    return texture_of(name + "_FLAT", *flat);
  }
  for (const Sources* sources : {&walls_, &flats_, &by_path_, &patches_, &others_}) {
    if (const Source* source = find_in(*sources, name)) return texture_of(name, *source);
  }
  return {{name, 64, 128}};
}

const TextureSet::Source* TextureSet::find_patch(const std::string& name,
                                                 const Source& user) const {
  for (const Sources* sources : {&patches_, &flat_lumps_, &by_path_, &walls_, &flats_, &others_}) {
    const Source* const source = find_in(*sources, name);
    if (source != nullptr && *source != user) return source;
  }
  return nullptr;
}

Composition TextureSet::compose(const std::string& name, const Source* source, int depth,
                                std::size_t& parts) const {
  if (source == nullptr) return {name};
  if (!source->definition) return {name, *source->lump};
  parts += source->definition->patches.size();
  if (parts > max_patches || depth > max_depth) {
    throw InputError(source->lump->where(),
                     printable(name) + " contains itself, or passes the limit of 4096 patches");
  }
  Composition whole{name, std::nullopt, source->definition};
  for (const TextureDefinition::Patch& patch : source->definition->patches) {
    whole.patches.push_back(compose(patch.name, find_patch(patch.name, *source), depth + 1, parts));
  }
  return whole;
}

ScaledTexture TextureSet::texture_of(const std::string& name, const Source& source) const {
  ScaledTexture result{{name, 64, 128}};
  world::Texture& texture = result.texture;
  try {
    if (const TextureDefinition* const definition = source.definition.get()) {
      const auto side = [](int size) {
        return size < 1 || size > image::max_picture_side ? 64 : size;
      };
      result = {{name, side(definition->width), side(definition->height)},
                definition->x_scale,
                definition->y_scale,
                definition->pans_in_map_units};
    } else {
      const std::array size = picture_in(*source.lump).size();
      texture = {name, size[0], size[1]};
    }
    std::size_t parts = 0;
    const auto whole = std::make_shared<const Composition>(compose(name, &source, 0, parts));
    texture.picture = [whole, palette = palette_] { return whole->draw(palette.get()); };
  } catch (const InputError& error) {
    texture.picture = [error]() -> image::Picture { throw InputError(error); };
  }
  return result;
}

}  // namespace sectorkit::doom
