#include "archive/rff.hpp"

#include <fmt/core.h>

#include "archive/wad/member.hpp"
#include "base/byte_reader.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::archive {
namespace {

constexpr std::size_t rff_entry_size = 48;
constexpr std::size_t enciphered_prefix = 256;

enum Version { v2_0 = 0x200, v3_0 = 0x300, v3_1 = 0x301 };
enum Flag { external = 0x2, enciphered = 0x10 };

/// A copy of `data` with its first `count` bytes deciphered.
Blob deciphered(const Blob& data, std::size_t count, std::size_t key) {
  std::vector<std::uint8_t> bytes(data.bytes().begin(), data.bytes().end());
  for (std::size_t i = 0; i < std::min(count, bytes.size()); ++i) {
    bytes[i] ^= static_cast<std::uint8_t>((key + i) >> 1);
  }
  return Blob::own(std::move(bytes));
}

Blob read_directory(const Blob& file, const std::string& where) {
  ByteReader reader(file, where + ", directory");
  reader.skip(4);
  const int version = reader.u16le();
  if (version != v2_0 && version != v3_0 && version != v3_1) {
    throw InputError(where,
                     fmt::format("is an RFF of version {}.{}; only 2.0, 3.0 and 3.1 are known",
                                 version >> 8, version & 0xff));
  }
  reader.skip(2);
  const std::size_t start = reader.u32le();
  const std::size_t count = reader.u32le();
  reader.seek(start);
  Blob stored = reader.blob(reader.expect(count, rff_entry_size) * rff_entry_size);
  if (version == v2_0) return stored;
  return deciphered(stored, stored.size(), version == v3_0 ? start : 2 * start);
}

}  // namespace

bool is_rff(const Blob& file) { return file.text().starts_with("RFF\x1a"); }

std::vector<Lump> read_rff(const Blob& file, const std::string& where) {
  ByteReader directory(read_directory(file, where), where);
  std::vector<Lump> members;
  // Deciphering copies a member, so entries that share bytes could ask for any amount of memory.
  std::size_t copied = 0;
  for (std::size_t i = 0; directory.remaining() != 0; ++i) {
    directory.skip(16);
    const std::size_t offset = directory.u32le();
    const std::size_t size = directory.u32le();
    directory.skip(8);
    const int flags = directory.u8();
    const std::string_view extension = directory.name(3);
    const std::string name = fmt::format("{}.{}", directory.name(8), extension);
    directory.skip(4);
    if ((flags & external) != 0) continue;

    Lump member = cut_member(file, {name, offset, size});
    if ((flags & enciphered) != 0) {
      copied += member.data.size();
      if (copied > 2 * file.size()) {
        throw InputError(where, fmt::format("entry {} ({}) and those before it hold more bytes "
                                            "than the file, which is damaged",
                                            i, name));
      }
      member.data = deciphered(member.data, enciphered_prefix, 0);
    }
    members.push_back(std::move(member));
  }
  return members;
}

}  // namespace sectorkit::archive
