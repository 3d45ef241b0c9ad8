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

/// The game's data for a record: bit fields, from the first byte's lowest bit. Missing ones are 0.
class BitFields {
 public:
  explicit BitFields(Blob data) : data_(std::move(data)) {}

  [[nodiscard]] std::int32_t at(std::size_t first, std::size_t count) const {
    std::uint32_t value = 0;
    for (std::size_t bit = first; bit < std::min(first + count, 8 * data_.size()); ++bit)
      value |= (data_.bytes()[bit / 8] >> bit % 8 & 1U) << (bit - first);
    return static_cast<std::int32_t>(value);
  }
  [[nodiscard]] bool has(std::size_t bit) const { return at(bit, 1) != 0; }

 private:
  Blob data_;
};

void read_data(Sector& sector, const BitFields& data) {
  sector.signals = {.sends = data.at(48, 10),
                    .receives = data.at(64, 10),
                    .on_push = data.has(186) || data.has(191),
                    .on_shot = data.has(187),
                    .on_entry = data.has(189),
                    .once = data.has(181)};
  const bool is_on = data.has(14);
  const bool returns = data.has(is_on ? 127 : 126);
  sector.motion = {.starts_on = is_on,
                   .ceiling = {data.at(224, 32), data.at(256, 32)},
                   .floor = {data.at(288, 32), data.at(320, 32)},
                   .travel_tenths = data.at(is_on ? 194 : 84, 12),
                   .wait_tenths = returns ? data.at(is_on ? 206 : 96, 12) : -1};
}

void read_data(Wall& wall, const BitFields& data) {
  wall.signals = {.sends = data.at(48, 10),
                  .receives = data.at(64, 10),
                  .on_push = data.has(133),
                  .on_shot = data.has(134),
                  .on_entry = data.has(135),
                  .once = data.has(128)};
}

void read_data(Sprite& sprite, const BitFields& data) {
  sprite.data = static_cast<std::int16_t>(data.at(128, 16));
  sprite.signals = {.sends = data.at(32, 10),
                    .receives = data.at(42, 10),
                    .on_push = data.has(110),
                    .on_shot = data.has(111),
                    .on_entry = data.has(114),
                    .once = data.has(105)};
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

  /// Reads each record with `read`, and then the game's data for it if it has any.
  template <class Record>
  std::vector<Record> records(std::string_view kind, std::size_t count, std::size_t size,
                              std::size_t data_size, std::uint32_t key,
                              Record (*read)(ByteReader&, int)) {
    std::vector<Record> all;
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
      all.push_back(read(record, record_version));
      if (has_data) read_data(all.back(), BitFields(in_.blob(need(data_size))));
    }
    return all;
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
  map.sectors = blocks.records("sector", header.counts.sector, sizes.sector, data_sizes.sector,
                               header.revision * 40, read_sector);
  // The walls' key is made from a sector's size too.
  map.walls = blocks.records("wall", header.counts.wall, sizes.wall, data_sizes.wall,
                             header.revision * 40 | matt_key, read_wall);
  map.sprites = blocks.records("sprite", header.counts.sprite, sizes.sprite, data_sizes.sprite,
                               header.revision * 44 | matt_key, read_sprite);
  return map;
}

}  // namespace sectorkit::buildengine
