#include "convert/textures/materials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "convert/textures/frames.hpp"

namespace sectorkit::convert {
namespace {

constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";

/// Names that mean something to a compiler or a game, or that our own affixes could make.
constexpr std::array reserved_names{"sky*",    "clip",  "skip",     "hint*", "origin",
                                    "trigger", "null",  "bevel",    "blank", "water*",
                                    "*_mask",  "*_sky", "*_liquid", "*_f?"};

template <class Masks>
bool matches_any(std::string_view name, const Masks& masks) {
  return std::ranges::any_of(masks, [&](const char* mask) { return matches_mask(name, mask); });
}

/// Windows keeps these names for devices, whatever the extension.
bool is_device(std::string_view name) {
  name = name.substr(0, name.find_first_of(". "));
  return matches_any(name, std::array{"con", "prn", "aux", "nul", "conin$", "conout$"}) ||
         (matches_any(name, std::array{"com?", "lpt?"}) && name[3] >= '0' && name[3] <= '9');
}

}  // namespace

std::string with_digest(const std::string& stem, std::string_view original, std::size_t limit) {
  constexpr std::size_t digest_size = 6;
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a, which is the same on every system.
  for (const char c : original) hash = (hash ^ static_cast<std::uint8_t>(c)) * 0x100000001b3;
  std::string name = stem.substr(0, limit - digest_size - 1) + '-';
  for (std::size_t i = 0; i < digest_size; ++i, hash /= digits.size()) {
    name += digits[hash % digits.size()];
  }
  return name;
}

Use use_of(const world::Surface& surface) {
  if (surface.look == world::Look::sky) return Use::sky;
  return surface.look == world::Look::masked ? Use::masked : Use::opaque;
}

std::string safe_name(std::string_view name, std::size_t limit) {
  const std::string lower = to_lower(name);
  std::string safe = lower;
  for (char& c : safe) {
    if (digits.find(c) == std::string_view::npos && (c != '-' || &c == safe.data())) c = '_';
  }
  const bool is_kept = safe == lower && !safe.empty() && safe.size() <= limit && !is_device(safe);
  return is_kept ? safe : with_digest(safe, lower, limit);
}

std::string file_stem(std::string_view name) {
  constexpr std::size_t longest = 64;
  const auto is_barred = [](unsigned char c) {
    return c < ' ' || c > '~' ||
           std::string_view(R"(<>:"/\|?*)").find(static_cast<char>(c)) != std::string_view::npos;
  };
  // A dot would hide the file, and a dash make it an option.
  const bool is_legal = name.find_first_not_of(" .-") == 0 && name.size() <= longest &&
                        std::ranges::none_of(name, is_barred) && !is_device(name);
  return is_legal ? std::string(name) : safe_name(name, longest);
}

std::string Materials::name_of(std::string_view source, Use use,
                               std::optional<std::size_t> frame) const {
  const auto index = static_cast<std::size_t>(use);
  const std::array<std::string_view, 4> prefixes{"", "{", "sky_",
                                                 kind_ == TextureKind::wad3 ? "!" : "*"};
  constexpr std::array<std::string_view, 4> suffixes{"", "_mask", "_sky", "_liquid"};
  std::string affix(uses_prefixes_ ? prefixes[index] : suffixes[index]);
  if (frame) affix = (uses_prefixes_ ? "+" : "_f") + std::to_string(*frame);
  // A MIP's name has 15 characters. A WAL's has 31, of which its folder may take 11.
  const bool is_short = uses_prefixes_ || kind_ == TextureKind::mip || is_wad(kind_);
  const std::size_t limit = (is_short ? 15 : 20) - affix.size();
  std::string name = safe_name(source, limit);
  if (use == Use::opaque && matches_any(name, reserved_names)) {
    name = with_digest("_" + name, to_lower(source), limit);
  }
  return uses_prefixes_ ? affix + name : name + affix;
}

const Material& Materials::add(const world::Texture& texture, Use use) {
  // Textures that are not extracted keep the names that they have wherever the user got them.
  const bool may_move = kind_ != TextureKind::none && format_ != Format::gltf;
  std::string name = texture.name;
  if (may_move && texture.scroll != world::Vec2() && format_ != Format::quake2)
    name += fmt::format("_{}_{}", texture.scroll.x, texture.scroll.y);
  // A name has room for one meaning only.
  std::vector<world::Texture> frames;
  if (may_move && use == Use::opaque) frames = frames_of(texture, format_);
  if (frames.empty())
    return keep(sized({.name = name_of(name, use), .use = use, .source = texture}));
  const auto frame = [&](std::size_t i) {
    return sized({.name = name_of(name, use, i),
                  .source = std::move(frames[i]),
                  .next_frame = name_of(name, use, (i + 1) % frames.size()),
                  .is_later_frame = i > 0});
  };
  for (std::size_t i = 1; i < frames.size(); ++i) keep(frame(i));
  return keep(frame(0));
}

Material Materials::sized(Material material) const {
  const Use use = material.use;
  material.width = material.source.width;
  material.height = material.source.height;
  const bool has_mips =
      is_quake(kind_) || kind_ == TextureKind::wal || kind_ == TextureKind::wad3 ||
      (kind_ == TextureKind::none && format_ != Format::quake3 && format_ != Format::gltf);
  if (is_quake(kind_) && use == Use::sky) {
    material.width = 256;
    material.height = 128;
  } else if (is_quake(kind_) && use == Use::liquid) {
    material.width = material.height = 64;
  } else if (has_mips) {
    // A narrow picture grows by a whole factor where it can, so that it stays sharp.
    for (int* side : {&material.width, &material.height}) {
      *side = *side % 8 == 0 && *side % 16 != 0 && *side < 128 ? *side * 2 : (*side + 15) / 16 * 16;
    }
  }
  return material;
}

const Material& Materials::add_tool(const std::string& name) {
  const auto draw = [name] {
    const auto shade = static_cast<std::uint8_t>(name == "blank" ? 0 : 24 * name.size());
    image::Picture picture(16, 16);
    picture.pixels.assign(picture.pixels.size(),
                          {shade, static_cast<std::uint8_t>(shade / 2), 0, 255});
    return picture;
  };
  return keep({name, Use::opaque, 16, 16, {name, 16, 16, draw}});
}

const Material& Materials::keep(Material&& material) {
  const std::scoped_lock lock(mutex_);
  const std::string name = material.name;
  return materials_.try_emplace(name, std::move(material)).first->second;
}

}  // namespace sectorkit::convert
