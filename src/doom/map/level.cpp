#include "doom/map/level.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "archive/wad/member.hpp"
#include "base/text.hpp"
#include "doom/map/binary_level.hpp"
#include "doom/map/indices.hpp"
#include "doom/map/udmf.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

/// Engines can make their own nodes, blockmap and table, but nothing else.
void check_cut_lumps(const LevelLumps& level) {
  for (const std::string_view name :
       {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "TEXTMAP", "BEHAVIOR"}) {
    const auto lump = std::ranges::find(level.lumps, name, &archive::Lump::name);
    if (lump != level.lumps.end() && lump->is_cut_short) {
      throw InputError(level.where, archive::past_the_end(name));
    }
  }
}

}  // namespace

std::optional<std::string_view> Fields::text(std::string_view key) const {
  for (auto field = fields_.rbegin(); field != fields_.rend(); ++field) {
    if (same_name(field->key, key)) return field->value;
  }
  return std::nullopt;
}

std::optional<double> Fields::number(std::string_view key) const {
  const std::optional<std::string_view> value = text(key);
  return value ? parse_udmf_number(*value) : std::nullopt;
}

bool Fields::flag(std::string_view key) const { return same_name(text(key).value_or(""), "true"); }

bool Level::has_hexen_specials() const {
  if (format != Format::udmf) return format == Format::hexen;
  return is_hexen_namespace(udmf_namespace);
}

Level read_level(const LevelLumps& lumps) {
  check_cut_lumps(lumps);
  Level level = lumps.has("TEXTMAP") ? read_udmf_level(lumps) : read_binary_level(lumps);
  if (level.sectors.empty()) throw InputError(lumps.where, "has no sectors");
  if (level.sectors.size() > max_sectors) {
    throw InputError(lumps.where, fmt::format("has {} sectors; engines cannot index more than {}",
                                              level.sectors.size(), max_sectors));
  }
  mend_indices(level);
  return level;
}

}  // namespace sectorkit::doom
