#include "support/build_writer.hpp"

#include <map>
#include <sstream>

#include "base/byte_writer.hpp"

namespace sectorkit::test {
namespace {

using buildengine::Map;
using buildengine::Plane;
using buildengine::Sector;
using buildengine::Sprite;
using buildengine::Wall;
using Values = std::map<std::string, std::int64_t>;

// Each record as the sizes and names of its fields, for versions 3 to 7. This is another form
// than the reader's on purpose, so that a slip in one does not recur in the other.
using Layouts = std::array<const char*, 5>;

constexpr const char* sector_v5 =
    "2 first 2 count 2 ctile 2 ftile 2 cslope 2 fslope 4 cz 4 fz 1 cshade 1 fshade 1 cxpan 1 fxpan "
    "1 cypan 1 fypan 1 cflags 1 fflags 1 cpal 1 fpal 1 - 2 lotag 2 hitag 2 extra";
constexpr Layouts sector_layouts{
    "2 first 2 count 1 cflags 1 - 1 cshade 4 cz 2 ctile 2 cslope "
    "1 fflags 1 - 1 fshade 4 fz 2 ftile 2 fslope 2 lotag 2 hitag",
    "2 first 2 count 1 cflags 1 cxpan 1 cypan 1 cshade 4 cz 2 ctile 2 cslope "
    "1 fflags 1 fxpan 1 fypan 1 fshade 4 fz 2 ftile 2 fslope 2 lotag 2 hitag",
    sector_v5, sector_v5,
    "2 first 2 count 4 cz 4 fz 2 cflags 2 fflags 2 ctile 2 cslope 1 cshade 1 cpal 1 cxpan 1 cypan "
    "2 ftile 2 fslope 1 fshade 1 fpal 1 fxpan 1 fypan 1 - 1 - 2 lotag 2 hitag 2 extra"};

constexpr Layouts wall_layouts{
    "4 x 4 y 2 next 1 flags 1 shade 1 xrepeat 1 yrepeat 1 - 2 tile 2 mask "
    "2 neighbour 2 opposite 2 - 2 - 2 lotag 2 hitag",
    "4 x 4 y 2 next 1 flags 1 shade 1 xrepeat 1 yrepeat 1 xpan 1 ypan 2 tile 2 mask "
    "2 neighbour 2 opposite 2 - 2 - 2 lotag 2 hitag",
    "4 x 4 y 2 next 2 tile 2 mask 1 shade 2 flags 1 xrepeat 1 yrepeat 1 xpan 1 ypan "
    "2 neighbour 2 opposite 2 - 2 - 2 lotag 2 hitag 2 extra",
    "4 x 4 y 2 next 2 neighbour 2 opposite 2 tile 2 mask 1 shade 1 pal 2 flags "
    "1 xrepeat 1 yrepeat 1 xpan 1 ypan 2 lotag 2 hitag 2 extra",
    "4 x 4 y 2 next 2 opposite 2 neighbour 2 flags 2 tile 2 mask 1 shade 1 pal "
    "1 xrepeat 1 yrepeat 1 xpan 1 ypan 2 lotag 2 hitag 2 extra"};

constexpr const char* sprite_v3 =
    "4 x 4 y 4 z 1 flags 1 shade 1 xrepeat 1 yrepeat 2 tile 2 angle 2 - 2 - 2 - 2 - "
    "2 sector 2 - 2 lotag 2 hitag 4 -";
constexpr Layouts sprite_layouts{
    sprite_v3, sprite_v3,
    "4 x 4 y 4 z 1 flags 1 shade 1 xrepeat 1 yrepeat 2 tile 2 angle 2 - 2 - 2 - 2 - "
    "2 sector 2 - 2 lotag 2 hitag 2 extra",
    "4 x 4 y 4 z 2 flags 1 shade 1 pal 1 - 1 xrepeat 1 yrepeat 1 xoffset 1 yoffset 2 tile 2 angle "
    "2 - 2 - 2 - 2 - 2 sector 2 - 2 lotag 2 hitag 2 extra",
    "4 x 4 y 4 z 2 flags 2 tile 1 shade 1 pal 1 - 1 - 1 xrepeat 1 yrepeat 1 xoffset 1 yoffset "
    "2 sector 2 - 2 angle 2 - 2 - 2 - 2 - 2 lotag 2 hitag 2 extra"};

Values values_of(const Sector& sector, int version) {
  Values values{{"first", sector.first_wall}, {"count", sector.wall_count}};
  const auto add = [&](const std::string& prefix, const Plane& plane) {
    values.insert({{prefix + "z", plane.z},
                   {prefix + "flags", plane.flags},
                   {prefix + "tile", plane.tile},
                   {prefix + "slope", version < 7 ? plane.slope / 32 : plane.slope},
                   {prefix + "shade", plane.shade},
                   {prefix + "pal", plane.palette},
                   {prefix + "xpan", plane.x_pan},
                   {prefix + "ypan", plane.y_pan}});
  };
  add("c", sector.ceiling);
  add("f", sector.floor);
  return values;
}

template <class Record>
Values common_values(const Record& r) {
  return {{"x", r.x},         {"y", r.y},         {"flags", r.flags},      {"tile", r.tile},
          {"shade", r.shade}, {"pal", r.palette}, {"xrepeat", r.x_repeat}, {"yrepeat", r.y_repeat}};
}

Values values_of(const Wall& wall, int /*version*/) {
  Values values = common_values(wall);
  values.insert({{"next", wall.next},
                 {"opposite", wall.opposite},
                 {"neighbour", wall.neighbour},
                 {"mask", wall.mask_tile},
                 {"xpan", wall.x_pan},
                 {"ypan", wall.y_pan}});
  return values;
}

Values values_of(const Sprite& sprite, int /*version*/) {
  Values values = common_values(sprite);
  values.insert({{"z", sprite.z},
                 {"xoffset", sprite.x_offset},
                 {"yoffset", sprite.y_offset},
                 {"sector", sprite.sector},
                 {"angle", sprite.angle}});
  return values;
}

template <class Record>
std::string record_bytes(const Record& record, const Layouts& layouts, int version, int extra) {
  Values values = values_of(record, version);
  values.insert({{"lotag", record.lotag}, {"hitag", record.hitag}, {"extra", extra}, {"-", 0x55}});
  std::istringstream layout(layouts.at(std::min(version, 7) - 3));
  std::string bytes;
  std::string name;
  for (int size = 0; layout >> size >> name;) {
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(values.at(name) >> (8 * i));
  }
  return bytes;
}

ByteWriter& put_start(ByteWriter& out, const buildengine::Start& start) {
  return out.u32le(start.x).u32le(start.y).u32le(start.z).u16le(start.angle).u16le(start.sector);
}

std::uint32_t crc32(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
  }
  return ~crc;
}

/// Fields as their widths and values, from the first byte's lowest bit.
std::string packed(std::size_t size, std::initializer_list<std::pair<int, std::int64_t>> fields) {
  std::string bytes(size, '\0');
  std::size_t next = 0;
  for (const auto& [width, value] : fields) {
    for (int bit = 0; bit < width; ++bit, ++next) {
      if (value != 0 && (value >> bit & 1) != 0)
        bytes[next / 8] = static_cast<char>(bytes[next / 8] | 1 << next % 8);
    }
  }
  return bytes;
}

std::string data_of(const Sector& sector) {
  const auto& [sends, receives, on_push, on_shot, on_entry, once] = sector.signals;
  const auto& [is_on, ceiling, floor, travel, wait] = sector.motion;
  const int stay = std::max(wait, 0);
  // clang-format off
  return packed(60, {{14, 0}, {1, is_on}, {17 + 16, 0}, {10, sends}, {6, 0}, {10, receives}, {10, 0},
                     {12, is_on ? 0 : travel}, {12, is_on ? 0 : stay}, {18, 0}, {1, !is_on && wait >= 0},
                     {1, is_on && wait >= 0}, {53, 0}, {1, once}, {4, 0}, {1, on_push}, {1, on_shot}, {1, 0},
                     {1, on_entry}, {4, 0}, {12, is_on ? travel : 0}, {12, is_on ? stay : 0}, {6, 0},
                     {32, ceiling[0]}, {32, ceiling[1]}, {32, floor[0]}, {32, floor[1]}});
  // clang-format on
}

std::string data_of(const Wall& wall) {
  const auto& [sends, receives, on_push, on_shot, on_touch, once] = wall.signals;
  // clang-format off
  return packed(24, {{48, 0}, {10, sends}, {6, 0}, {10, receives}, {54, 0}, {1, once}, {4, 0},
                     {1, on_push}, {1, on_shot}, {1, on_touch}});
  // clang-format on
}

std::string data_of(const Sprite& sprite) {
  const auto& [sends, receives, on_push, on_shot, on_touch, once] = sprite.signals;
  // clang-format off
  return packed(56, {{32, 0}, {10, sends}, {10, receives}, {53, 0}, {1, once}, {4, 0}, {1, on_push},
                     {1, on_shot}, {2, 0}, {1, on_touch}, {13, 0}, {16, sprite.data}});
  // clang-format on
}

/// Records with a lotag get the game's further data.
Blob write_blood_map(const Map& map) {
  constexpr int revision = 77;
  ByteWriter out;
  const auto put = [&](std::string_view block, std::size_t key) {
    for (const char byte : block) out.u8(map.version == 7 ? byte ^ key++ : byte);
  };
  out.text("BLM\x1a").u8(map.minor_version).u8(map.version);
  ByteWriter block;
  put_start(block, map.start).u16le(1).u32le(800).text("Matt").u8(2).u32le(revision);
  block.u16le(map.sectors.size()).u16le(map.walls.size()).u16le(map.sprites.size());
  put(block.finish().text(), 0x4d);
  if (map.version == 7) {
    put(block.name("", 64).u32le(56).u32le(24).u32le(60).name("", 52).finish().text(),
        map.walls.size());
  }
  put(std::string(4, '\0'), 4);
  for (const Sector& sector : map.sectors) {
    put(record_bytes(sector, sector_layouts, 7, sector.lotag != 0 ? 1 : -1), revision * 40);
    if (sector.lotag != 0) out.text(data_of(sector));
  }
  for (const Wall& wall : map.walls) {
    put(record_bytes(wall, wall_layouts, 7, wall.lotag != 0 ? 1 : 0), revision * 40 | 0x4d);
    if (wall.lotag != 0) out.text(data_of(wall));
  }
  for (const Sprite& sprite : map.sprites) {
    put(record_bytes(sprite, sprite_layouts, 7, sprite.lotag != 0 ? 9 : -1), revision * 44 | 0x4d);
    if (sprite.lotag != 0) out.text(data_of(sprite));
  }
  const Blob body = out.finish();
  return out.text(body.text()).u32le(crc32(body.text())).finish();
}

}  // namespace

Blob write_build_map(const Map& map) {
  if (map.is_blood) return write_blood_map(map);
  ByteWriter out;
  put_start(out.u32le(map.version), map.start);
  if (map.version < 5) {
    out.u16le(map.sectors.size()).u16le(map.walls.size()).u16le(map.sprites.size());
  }
  const auto put = [&](const auto& records, const Layouts& layouts) {
    if (map.version >= 5) out.u16le(records.size());
    for (const auto& record : records) out.text(record_bytes(record, layouts, map.version, -1));
  };
  put(map.sectors, sector_layouts);
  put(map.walls, wall_layouts);
  put(map.sprites, sprite_layouts);
  return out.finish();
}

int add_build_room(Map& map, std::array<int, 3> from, std::array<int, 3> to) {
  const auto sector = static_cast<std::int16_t>(map.sectors.size());
  const int first = static_cast<int>(map.walls.size());
  map.sectors.push_back({first, 4, {.z = -256 * to[2]}, {.z = -256 * from[2]}});
  const std::array x{from[0], to[0], to[0], from[0]};
  const std::array y{to[1], to[1], from[1], from[1]};
  for (int i = 0; i < 4; ++i) {
    map.walls.push_back({16 * x[i], -16 * y[i], static_cast<std::int16_t>(first + (i + 1) % 4)});
  }
  const auto ends_at = [&](const Wall& wall, const Wall& start) {
    return map.walls[wall.next].x == start.x && map.walls[wall.next].y == start.y;
  };
  for (std::int16_t s = 0; s < sector; ++s) {
    const Sector& other = map.sectors[s];
    if (other.floor.z <= -256 * to[2] || other.ceiling.z >= -256 * from[2]) continue;
    for (int a = other.first_wall; a < other.first_wall + other.wall_count; ++a) {
      for (int b = first; b < first + 4; ++b) {
        if (!ends_at(map.walls[a], map.walls[b]) || !ends_at(map.walls[b], map.walls[a])) continue;
        map.walls[a].opposite = static_cast<std::int16_t>(b);
        map.walls[a].neighbour = sector;
        map.walls[b].opposite = static_cast<std::int16_t>(a);
        map.walls[b].neighbour = s;
      }
    }
  }
  if (sector == 0)
    map.start = {8 * (from[0] + to[0]), -8 * (from[1] + to[1]), -256 * (from[2] + 40), 0, 0};
  return sector;
}

Blob make_art(int first, const std::vector<std::array<int, 2>>& sizes) {
  ByteWriter out;
  out.u32le(1).u32le(0).u32le(first).u32le(first + sizes.size() - 1);
  for (const auto& size : sizes) out.u16le(size[0]);
  for (const auto& size : sizes) out.u16le(size[1]);
  out.name("", 4 * sizes.size());
  for (const auto& size : sizes) {
    for (int i = 0; i < size[0] * size[1]; ++i) out.u8(first + i);
    ++first;
  }
  return out.finish();
}

}  // namespace sectorkit::test
