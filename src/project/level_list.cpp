#include "project/level_list.hpp"

#include <filesystem>

#include "base/text.hpp"
#include "buildengine/map.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::project {
namespace {

using archive::Container;
using archive::Resource;

/// Whether a WAD's only level takes the file's name. If maps/ itself is the input, it may as well
/// be a folder of WADs for engines that go by the marker.
bool goes_by_file_name(const archive::Stack& stack, const Container& wad,
                       const std::string& file_name, const doom::LevelLumps& level) {
  if (wad.is_map_wad()) return true;
  if (wad.parent == no_index || stack.containers()[wad.parent].kind != Container::Kind::folder)
    return false;
  const std::filesystem::path folder = std::filesystem::path(wad.where).parent_path();
  const auto ends_in_digit = [&] { return file_name.back() >= '0' && file_name.back() <= '9'; };
  return same_name(folder.filename().string(), "maps") &&
         (level.has("TEXTMAP") ||
          ((matches_mask(file_name, "E?M?") || matches_mask(file_name, "MAP??")) &&
           ends_in_digit()));
}

void add_doom_levels(const archive::Stack& stack, std::uint32_t index,
                     std::vector<LevelEntry>& levels) {
  const Container& wad = stack.containers()[index];
  const std::string file_name = to_upper(printable(Resource{wad.path}.stem()));
  if (wad.kind == Container::Kind::damaged && wad.is_map_wad()) {
    levels.push_back({Family::doom, file_name, "damaged", wad.where, "", index, 0, wad.failure});
  }
  if (!wad.wad) return;
  std::vector<doom::LevelLumps> found = doom::find_levels(*wad.wad, wad.where);
  if (found.size() == 1 && goes_by_file_name(stack, wad, file_name, found[0])) {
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
    if (is_wanted[i]) add_doom_levels(stack, i, levels);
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
