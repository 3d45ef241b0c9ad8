#include "project/level_list.hpp"

#include "base/text.hpp"
#include "buildengine/map.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::project {
namespace {

using archive::Container;
using archive::Resource;

void add_doom_levels(const Container& wad, std::uint32_t index, std::vector<LevelEntry>& levels) {
  const std::string file_name = to_upper(printable(Resource{wad.path}.stem()));
  if (wad.kind == Container::Kind::damaged && wad.is_map_wad()) {
    levels.push_back({Family::doom, file_name, "damaged", wad.where, "", index, 0, wad.failure});
  }
  if (!wad.wad) return;
  std::vector<doom::LevelLumps> found = doom::find_levels(*wad.wad, wad.where);
  if (wad.is_map_wad() && found.size() == 1) {
    found[0].name = file_name;
    found[0].where = wad.where;
  }
  for (doom::LevelLumps& lumps : found) {
    const char* const format = lumps.has("TEXTMAP")    ? "UDMF"
                               : lumps.has("BEHAVIOR") ? "Hexen"
                                                       : "Doom";
    const std::size_t size = lumps.data("LINEDEFS").size() + lumps.data("TEXTMAP").size();
    levels.push_back(
        {Family::doom, lumps.name, format, lumps.where, "", index, size, "", std::move(lumps)});
  }
}

LevelEntry entry_of(const Resource& file, Family family, std::string format) {
  return {.family = family,
          .name = to_upper(file.stem()),
          .format = std::move(format),
          .where = file.where(),
          .extension = to_upper(file.name().substr(file.stem().size())),
          .container = file.container,
          .file = file};
}

/// Passes over Quake's maps, which have the same extension.
void add_build_level(const Resource& file, std::vector<LevelEntry>& levels) try {
  const Blob bytes = file.read();
  // Whoever names a damaged map should learn what is wrong with it.
  const bool is_binary = bytes.text().substr(0, 64).find('\0') != std::string_view::npos;
  if (!buildengine::is_map(bytes) && !(file.origin.empty() && is_binary)) return;
  LevelEntry& level =
      levels.emplace_back(entry_of(file, Family::build, buildengine::format_of(bytes)));
  level.size = bytes.size();
  level.file.read = [bytes = bytes] { return bytes; };
} catch (const InputError& error) {
  levels.emplace_back(entry_of(file, Family::build, "damaged")).failure = error.what();
}

}  // namespace

bool LevelEntry::matches(std::string_view mask) const {
  return matches_mask(name, mask) || matches_mask(name + extension, mask);
}

std::vector<LevelEntry> list_levels(const archive::Stack& stack,
                                    const std::vector<bool>& is_wanted) {
  std::vector<LevelEntry> levels;
  for (std::uint32_t i = 0; i < is_wanted.size(); ++i) {
    if (is_wanted[i]) add_doom_levels(stack.containers()[i], i, levels);
  }
  const auto is = [&](const Resource& file, std::string_view extension) {
    return is_wanted[file.container] &&
           same_name(file.name().substr(file.stem().size()), extension);
  };
  for (const Resource& file : stack.resources()) {
    if (is(file, ".MAP")) add_build_level(file, levels);
  }
  for (const Resource& file : stack.resources()) {
    if (is(file, ".LEV")) levels.push_back(entry_of(file, Family::jedi, "Dark Forces"));
  }
  return levels;
}

}  // namespace sectorkit::project
