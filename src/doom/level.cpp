#include "doom/level.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "doom/binary_level.hpp"
#include "doom/udmf.hpp"

namespace sectorkit::doom {
namespace {

void check_indices(Level& level) {
  const auto check = [&](std::string_view record, std::size_t number, std::string_view target,
                         std::uint32_t index, std::size_t count) {
    if (index < count) return;
    throw InputError(
        level.source.where,
        fmt::format("{} {} names {} {}, but the level has only {}; mend it in an editor", record,
                    number, target, static_cast<int>(index), count));
  };
  std::vector<bool> used(level.sidedefs.size());
  for (std::size_t i = 0; i < level.linedefs.size(); ++i) {
    const Linedef& line = level.linedefs[i];
    check("linedef", i, "vertex", line.from, level.vertices.size());
    check("linedef", i, "vertex", line.to, level.vertices.size());
    for (const std::uint32_t side : {line.front, line.back}) {
      if (side == no_index) continue;
      check("linedef", i, "sidedef", side, level.sidedefs.size());
      check("sidedef", side, "sector", level.sidedefs[side].sector, level.sectors.size());
      used[side] = true;
    }
  }
  // Old editors leave unused sidedefs behind that name deleted sectors. Engines do not mind.
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (!used[i] && level.sidedefs[i].sector >= level.sectors.size()) level.sidedefs[i].sector = 0;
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
  Level level = lumps.has("TEXTMAP") ? read_udmf_level(lumps) : read_binary_level(lumps);
  if (level.sectors.empty()) throw InputError(lumps.where, "has no sectors");
  if (level.sectors.size() > max_sectors) {
    throw InputError(lumps.where, fmt::format("has {} sectors; engines cannot index more than {}",
                                              level.sectors.size(), max_sectors));
  }
  check_indices(level);
  return level;
}

}  // namespace sectorkit::doom
