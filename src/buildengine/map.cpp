#include "buildengine/map.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "buildengine/blood_map.hpp"
#include "buildengine/records.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::buildengine {
namespace {

template <class Record>
std::vector<Record> read_records(ByteReader& in, std::string_view kind, std::size_t count,
                                 std::size_t size, int version, Record (*read)(ByteReader&, int)) {
  if (count > in.remaining() / size) {
    throw InputError(in.where(), fmt::format("ends inside {} {} of {}; it is damaged or cut short",
                                             kind, in.remaining() / size, count));
  }
  std::vector<Record> records(count);
  for (Record& record : records) record = read(in, version);
  return records;
}

Map read_build_records(const Blob& file, const std::string& where) {
  ByteReader in(file, where);
  Map map{.version = in.i32le()};
  if (map.version < 3 || map.version > 9) {
    throw InputError(where, is_map(file)
                                ? "is a map of " + map.format() + "; only versions 3 to 9 are known"
                                : "is not a Build or Blood map");
  }
  map.start = read_start(in);

  // Up to version 4 the counts come first, and later each before its records.
  RecordSizes counts;
  if (map.version <= 4) counts = {in.u16le(), in.u16le(), in.u16le()};
  const auto count = [&](std::size_t early) { return map.version <= 4 ? early : in.u16le(); };
  const RecordSizes sizes = record_sizes(map.version);
  map.sectors =
      read_records(in, "sector", count(counts.sector), sizes.sector, map.version, read_sector);
  map.walls = read_records(in, "wall", count(counts.wall), sizes.wall, map.version, read_wall);
  // The size of version 3's sprites is unconfirmed. If it is wrong, the geometry is still good.
  if (map.version == 3 && in.remaining() != counts.sprite * sizes.sprite) {
    map.unread_sprites = counts.sprite;
    return map;
  }
  map.sprites =
      read_records(in, "sprite", count(counts.sprite), sizes.sprite, map.version, read_sprite);
  return map;
}

void check_links(const Map& map, const std::string& where) {
  const auto fail = [&](std::string_view kind, std::size_t index, const std::string& cause) {
    throw InputError(fmt::format("{}, {} {}", where, kind, index),
                     cause + "; repair the map in an editor");
  };
  const int wall_count = static_cast<int>(map.walls.size());
  std::vector<bool> is_owned(wall_count);
  std::vector<bool> is_reached(wall_count);
  for (std::size_t s = 0; s < map.sectors.size(); ++s) {
    const int first = map.sectors[s].first_wall;
    const int end = first + map.sectors[s].wall_count;
    if (end > wall_count) {
      fail("sector", s,
           fmt::format("has walls {} to {}, but the map has {}", first, end - 1,
                       counted(wall_count, "wall")));
    }
    for (int w = first; w < end; ++w) {
      if (is_owned[w]) fail("sector", s, fmt::format("has wall {}, which is another sector's", w));
      is_owned[w] = true;
    }
    for (int w = first; w < end; ++w) {
      const Wall& wall = map.walls[w];
      if (wall.next < first || wall.next >= end) {
        fail("wall", w,
             fmt::format("leads to wall {}, which is not in its sector {}", wall.next, s));
      }
      if (is_reached[wall.next]) {
        fail("wall", w,
             fmt::format("leads to wall {} as another does, so a loop of sector {} never closes",
                         wall.next, s));
      }
      is_reached[wall.next] = true;
      if (wall.neighbour < -1 || wall.neighbour >= std::ssize(map.sectors)) {
        fail("wall", w,
             fmt::format("borders on sector {}, but the map has {}", wall.neighbour,
                         counted(map.sectors.size(), "sector")));
      }
    }
  }
}

}  // namespace

std::string Map::format() const {
  return is_blood ? fmt::format("Blood {}.{:02}", version, minor_version)
                  : fmt::format("Build {}", version);
}

bool is_map(const Blob& file) {
  // Build has no signature, but its version is a small number, as no text begins.
  constexpr std::uint32_t max_version = 255;
  return is_blood_map(file) || (file.size() >= 4 && ByteReader(file, {}).u32le() <= max_version);
}

std::string format_of(const Blob& file) {
  if (!is_map(file) || file.size() < 6) return "Build";
  if (!is_blood_map(file)) return Map{.version = file.bytes()[0]}.format();
  return Map{.is_blood = true, .version = file.bytes()[5], .minor_version = file.bytes()[4]}
      .format();
}

Map read_map(const Blob& file, const std::string& where) {
  Map map = is_blood_map(file) ? read_blood_records(file, where) : read_build_records(file, where);
  check_links(map, where);
  return map;
}

}  // namespace sectorkit::buildengine
