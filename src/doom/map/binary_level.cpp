#include "doom/map/binary_level.hpp"

#include <fmt/core.h>

#include "base/byte_reader.hpp"
#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::doom {
namespace {

constexpr std::size_t name_size = 8;

template <class Read>
auto read_records(Level& level, std::string_view name, std::size_t record_size, Read read) {
  const LevelLumps& lumps = level.source;
  if (!lumps.has(name)) {
    throw InputError(lumps.where, fmt::format("has no {} lump; save the level again", name));
  }
  ByteReader lump(lumps.data(name), fmt::format("{}, {}", lumps.where, name));
  const std::size_t count = lump.size() / record_size;
  if (const std::size_t spare = lump.size() % record_size; spare != 0) {
    level.flaws.push_back({"spare-bytes", fmt::format("{} has {} after its last whole record", name,
                                                      counted(spare, "byte"))});
  }
  if (count > max_records) {
    throw InputError(lump.where(),
                     fmt::format("has more than the limit of {} records", max_records));
  }
  std::vector<decltype(read(lump))> records;
  records.reserve(count);
  for (std::size_t i = 0; i < count; ++i) records.push_back(read(lump));
  return records;
}

geometry::Point read_point(ByteReader& lump) {
  return {lump.i16le() * geometry::unit, lump.i16le() * geometry::unit};
}

std::array<int, 5> read_args(ByteReader& lump) {
  return {lump.u8(), lump.u8(), lump.u8(), lump.u8(), lump.u8()};
}

Vertex read_vertex(ByteReader& lump) { return {.at = read_point(lump)}; }

Linedef read_linedef(ByteReader& lump, Format format) {
  Linedef line{.from = lump.u16le(), .to = lump.u16le(), .flags = lump.u16le()};
  if (format == Format::hexen) {
    line.special = lump.u8();
    line.args = read_args(lump);
  } else {
    line.special = lump.u16le();
    line.tag = lump.i16le();
  }
  for (std::uint32_t* side : {&line.front, &line.back}) {
    const std::uint16_t index = lump.u16le();
    *side = index == 0xffff ? no_index : index;
  }
  return line;
}

Sidedef read_sidedef(ByteReader& lump) {
  Sidedef side{.offset_x = lump.i16le(),
               .offset_y = lump.i16le(),
               .upper = lump.name(name_size),
               .lower = lump.name(name_size),
               .middle = lump.name(name_size)};
  side.sector = lump.u16le();
  return side;
}

Sector read_sector(ByteReader& lump) {
  return {.floor = lump.i16le(),
          .ceiling = lump.i16le(),
          .floor_flat = lump.name(name_size),
          .ceiling_flat = lump.name(name_size),
          .light = lump.i16le(),
          .special = lump.u16le(),
          .tag = lump.i16le()};
}

Thing read_doom_thing(ByteReader& lump) {
  return {
      .at = read_point(lump), .angle = lump.i16le(), .type = lump.u16le(), .flags = lump.u16le()};
}

Thing read_hexen_thing(ByteReader& lump) {
  const int id = lump.i16le();
  return {.at = read_point(lump),
          .height = static_cast<double>(lump.i16le()),
          .angle = lump.i16le(),
          .type = lump.u16le(),
          .flags = lump.u16le(),
          .id = id,
          .special = lump.u8(),
          .args = read_args(lump)};
}

}  // namespace

Level read_binary_level(const LevelLumps& lumps) {
  if (lumps.has("LEAFS")) {
    throw InputError(lumps.where,
                     "is in the format of Doom 64 or a console, which is not supported");
  }
  const bool is_hexen = lumps.has("BEHAVIOR");
  Level level{.source = lumps, .format = is_hexen ? Format::hexen : Format::doom};
  level.things = is_hexen ? read_records(level, "THINGS", 20, read_hexen_thing)
                          : read_records(level, "THINGS", 10, read_doom_thing);
  level.linedefs = read_records(level, "LINEDEFS", is_hexen ? 16 : 14,
                                [&](ByteReader& lump) { return read_linedef(lump, level.format); });
  level.sidedefs = read_records(level, "SIDEDEFS", 30, read_sidedef);
  level.vertices = read_records(level, "VERTEXES", 4, read_vertex);
  level.sectors = read_records(level, "SECTORS", 26, read_sector);
  return level;
}

}  // namespace sectorkit::doom
