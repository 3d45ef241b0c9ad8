#include "buildengine/blood_map.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "buildengine/records.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::buildengine {
namespace {

constexpr int record_version = 7;
constexpr std::size_t header_size = 37;
constexpr std::size_t checksum_size = 4;
constexpr std::uint32_t matt_key = 0x4d;
constexpr std::size_t sprite_data_offset = 16;  ///< Within the game's data for a sprite.

struct Header {
  Start start;
  unsigned sky_bits = 0;
  std::uint32_t revision = 0;
  RecordSizes counts;
};

Blob deciphered(const Blob& block, std::uint32_t key) {
  std::vector<std::uint8_t> bytes(block.bytes().begin(), block.bytes().end());
  for (std::uint8_t& byte : bytes) byte ^= static_cast<std::uint8_t>(key++);
  return Blob::own(std::move(bytes));
}

/// The file without the checksum that ends it.
Blob checked_body(const Blob& file, const std::string& where) {
  ByteReader in(file, where);
  Blob body = in.blob(std::max(file.size(), checksum_size) - checksum_size);
  if (in.u32le() != crc32_z(0, body.bytes().data(), body.size())) {
    throw InputError(where, "does not match its checksum; it is damaged or cut short");
  }
  return body;
}

Header read_header(const Blob& stored, const std::string& where) {
  const std::string_view marker = stored.text().substr(22, 4);
  const bool is_clear =
      marker == std::string_view("\0\0\0\0", 4) || marker == "Matt" || marker == "ttaM";
  ByteReader in(is_clear ? stored : deciphered(stored, matt_key), where);
  Header header{.start = read_start(in), .sky_bits = in.u16le()};
  in.skip(9);  // Visibility, the marker and the kind of sky.
  header.revision = in.u32le();
  header.counts = {in.u16le(), in.u16le(), in.u16le()};
  if (header.sky_bits > 15) {
    throw InputError(
        where, fmt::format("its header announces 2^{} sky tiles; it is damaged", header.sky_bits));
  }
  return header;
}

/// Reads the blocks that follow the header.
class Blocks {
 public:
  Blocks(ByteReader in, bool enciphered) : in_(std::move(in)), enciphered_(enciphered) {}

  void skip(std::size_t size) { in_.skip(size); }

  ByteReader next(std::size_t size, std::uint32_t key) {
    const Blob block = in_.blob(size);
    return {enciphered_ ? deciphered(block, key) : block, {}};
  }

  /// Calls `take` with each record, and with the game's data for it, which may be empty.
  template <class Take>
  void records(std::string_view kind, std::size_t count, std::size_t size, std::size_t data_size,
               std::uint32_t key, Take take) {
    for (std::size_t i = 0; i < count; ++i) {
      const auto need = [&](std::size_t bytes) {
        if (bytes <= in_.remaining()) return bytes;
        throw InputError(in_.where(), fmt::format("ends inside {} {} of {}; its counts are wrong",
                                                  kind, i, count));
      };
      ByteReader record = next(need(size), key);
      record.seek(size - 2);
      const bool has_data = record.i16le() > 0;
      record.seek(0);
      take(record, ByteReader(in_.blob(need(has_data ? data_size : 0)), {}));
    }
  }

 private:
  ByteReader in_;
  bool enciphered_;
};

}  // namespace

bool is_blood_map(const Blob& file) { return file.text().starts_with("BLM\x1a"); }

Map read_blood_records(const Blob& file, const std::string& where) {
  ByteReader in(checked_body(file, where), where);
  in.skip(4);
  Map map{.is_blood = true};
  map.minor_version = in.u8();
  map.version = in.u8();
  if (map.version != 6 && map.version != 7) {
    throw InputError(where, "is a map of " + map.format() + "; only Blood 6 and 7 are known");
  }
  const Header header = read_header(in.blob(header_size), where);
  map.start = header.start;

  Blocks blocks(std::move(in), map.version == 7);
  RecordSizes data_sizes{60, 24, 56};
  if (map.version == 7) {
    ByteReader block = blocks.next(128, static_cast<std::uint32_t>(header.counts.wall));
    block.skip(64);  // A copyright notice.
    data_sizes.sprite = block.u32le();
    data_sizes.wall = block.u32le();
    data_sizes.sector = block.u32le();
  }
  blocks.skip(std::size_t{2} << header.sky_bits);

  const RecordSizes sizes = record_sizes(record_version);
  blocks.records("sector", header.counts.sector, sizes.sector, data_sizes.sector,
                 header.revision * 40, [&](ByteReader& record, const ByteReader&) {
                   map.sectors.push_back(read_sector(record, record_version));
                 });
  // The walls' key is made from a sector's size too.
  blocks.records("wall", header.counts.wall, sizes.wall, data_sizes.wall,
                 header.revision * 40 | matt_key, [&](ByteReader& record, const ByteReader&) {
                   map.walls.push_back(read_wall(record, record_version));
                 });
  blocks.records("sprite", header.counts.sprite, sizes.sprite, data_sizes.sprite,
                 header.revision * 44 | matt_key, [&](ByteReader& record, ByteReader data) {
                   map.sprites.push_back(read_sprite(record, record_version));
                   if (data.size() < sprite_data_offset + 2) return;
                   data.seek(sprite_data_offset);
                   map.sprites.back().data = data.i16le();
                 });
  return map;
}

}  // namespace sectorkit::buildengine
