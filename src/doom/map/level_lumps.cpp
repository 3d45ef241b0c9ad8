#include "doom/map/level_lumps.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"

namespace sectorkit::doom {
namespace {

using archive::Lump;
using namespace std::string_view_literals;

/// Names that only a level's lumps have, so they count even after a foreign lump.
bool is_core(std::string_view name) {
  constexpr std::array names{"THINGS"sv,   "LINEDEFS"sv, "SIDEDEFS"sv, "VERTEXES"sv, "SEGS"sv,
                             "SSECTORS"sv, "NODES"sv,    "SECTORS"sv,  "REJECT"sv,   "BLOCKMAP"sv};
  return std::ranges::count(names, name) != 0;
}

bool is_extra(std::string_view name) {
  return name == "BEHAVIOR" || name == "SCRIPTS" || name == "LEAFS" || name.starts_with("GL_");
}

bool starts_level(std::span<const Lump> lumps, std::size_t index) {
  if (index + 1 >= lumps.size()) return false;
  const std::string& first = lumps[index + 1].name;
  return first == "THINGS" || first == "TEXTMAP";
}

std::size_t end_of_level(std::span<const Lump> lumps, std::size_t marker) {
  const bool is_udmf = lumps[marker + 1].name == "TEXTMAP";
  std::set<std::string_view> seen;
  std::size_t end = marker + 2;
  for (std::size_t i = end; i < lumps.size(); ++i) {
    const std::string& name = lumps[i].name;
    if (is_udmf && name == "ENDMAP") return i + 1;
    if (starts_level(lumps, i)) break;
    if (is_udmf || !(is_core(name) || (is_extra(name) && i == end))) continue;
    if (!seen.insert(name).second) break;
    end = i + 1;
  }
  return end;
}

}  // namespace

std::size_t LevelLumps::index_of(std::string_view lump) const {
  if (lumps.empty()) return 0;
  return std::find_if(lumps.begin() + 1, lumps.end(),
                      [&](const Lump& l) { return l.name == lump; }) -
         lumps.begin();
}

Blob LevelLumps::data(std::string_view lump) const {
  return has(lump) ? lumps[index_of(lump)].data : Blob();
}

archive::WadEdit LevelLumps::put_reject(Blob table) const {
  const bool insert = !has("REJECT");
  const std::size_t index = !insert          ? index_of("REJECT")
                            : has("TEXTMAP") ? index_of("ENDMAP")
                                             : index_of("SECTORS") + 1;
  return {.index = marker + index, .insert = insert, .lump = {"REJECT", std::move(table)}};
}

std::vector<LevelLumps> find_levels(const archive::Wad& wad, std::string_view where) {
  const std::span<const Lump> lumps = wad.lumps();
  std::vector<LevelLumps> levels;
  for (std::size_t i = 0; i < lumps.size(); ++i) {
    if (!starts_level(lumps, i)) continue;
    const std::span<const Lump> own = lumps.subspan(i, end_of_level(lumps, i) - i);
    const std::string name = printable(lumps[i].name);
    levels.push_back({name, std::string(where) + ", " + name, i, {own.begin(), own.end()}});
    i += own.size() - 1;
  }
  return levels;
}

}  // namespace sectorkit::doom
