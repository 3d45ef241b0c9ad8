#include "archive/zip.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include "archive/deflate.hpp"
#include "archive/unpack.hpp"
#include "archive/wad/member.hpp"
#include "archive/zip_directory.hpp"
#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::archive {
namespace {

/// For all the archives in a ZIP together, since they are unpacked at once.
constexpr std::uint64_t max_size_of_archives = std::uint64_t{2} << 30;
/// Entries can all claim the same bytes, and each is written by itself.
constexpr std::uint64_t max_written_size = std::uint64_t{2} << 30;

enum class Method : std::uint16_t { store = 0, deflate = 8, bzip2 = 12, lzma = 14, xz = 95 };

[[noreturn]] void fail_to_unpack(const std::string& where) {
  throw InputError(where, "is damaged: it does not unpack to its stated size and checksum");
}

Blob unpack_entry(const Blob& packed, const ZipRecord& record, const std::string& where) {
  const auto with = [&](const auto& unpack) -> Blob {
    if (record.size == 0 && packed.empty()) return packed;
    const std::shared_ptr<std::uint8_t[]> bytes =
        std::make_unique_for_overwrite<std::uint8_t[]>(record.size);
    const std::span out(bytes.get(), record.size);
    if (!unpack(packed.bytes(), out)) fail_to_unpack(where);
    return {bytes, out};
  };
  switch (static_cast<Method>(record.method)) {
    case Method::store:
      return packed;
    case Method::deflate:
      return with(unpack_deflate);
    case Method::bzip2:
      return with(unpack_bzip2);
    case Method::lzma:
      return with(unpack_lzma);
    case Method::xz:
      return with(unpack_xz);
  }
  throw InputError(where, fmt::format("is packed by ZIP's method {}; pack it with deflate instead",
                                      record.method));
}

std::uint32_t crc_of(const Blob& data) {
  return static_cast<std::uint32_t>(crc32_z(0, data.bytes().data(), data.size()));
}

/// Returns the packed bytes, and makes `record` describe them. What was stored is stored again.
Blob repack_entry(ZipRecord& record, std::span<const Blob> pieces) {
  const bool is_stored = static_cast<Method>(record.method) == Method::store;
  Deflated data = is_stored ? Deflated{join(pieces)} : deflate(pieces);
  record.size = is_stored ? data.stream.size() : data.size;
  record.crc = is_stored ? crc_of(data.stream) : data.crc;
  record.packed_size = data.stream.size();
  record.method = static_cast<std::uint16_t>(is_stored ? Method::store : Method::deflate);
  record.flags &= ZipRecord::utf8_flag;
  // The format's versions, times ten. The upper byte is the system that the attributes are for.
  record.version_needed = is_stored ? 10 : 20;
  record.made_by = static_cast<std::uint16_t>((record.made_by & 0xff00) | 63);
  return std::move(data.stream);
}

}  // namespace

bool Zip::has_signature(const Blob& file) {
  return file.text().starts_with("PK\3\4") || file.text().starts_with("PK\5\6");
}

Zip::Zip(Blob file, std::string where)
    : file_(std::move(file)),
      where_(std::move(where)),
      directory_(std::make_shared<ZipDirectory>(read_zip_directory(file_, where_))) {
  std::uint64_t size_of_archives = 0;
  for (const ZipRecord& record : directory_->records) {
    const std::string& name = names_.emplace_back(record.path());
    // An entry that is past the limit by itself is refused unread.
    if ((matches_mask(name, "*.wad") || names_plain_archive(name)) &&
        record.size <= max_inflated_size) {
      size_of_archives += record.size;
    }
  }
  check_inflated_size(size_of_archives, where_, max_size_of_archives);
}

std::uint64_t Zip::stated_size(std::size_t index) const { return directory_->records[index].size; }

Blob Zip::read(std::size_t index, std::uint64_t limit) const {
  const std::string where = where_ + ", " + names_[index];
  const ZipRecord& record = directory_->records[index];
  check_inflated_size(record.size, where, limit);
  if ((record.flags & ZipRecord::encrypted_flag) != 0) {
    throw InputError(where, "is encrypted; pack it without a password");
  }
  Blob data = unpack_entry(read_local_entry(file_, record, where).packed, record, where);
  if (data.size() != record.size || crc_of(data) != record.crc) fail_to_unpack(where);
  return data;
}

Blob Zip::edited(const std::map<std::size_t, std::vector<Blob>>& contents) const {
  ZipDirectory directory = *directory_;
  std::vector<Blob> pieces;
  std::uint64_t size = 0;
  const auto add = [&](Blob piece) {
    size += pieces.emplace_back(std::move(piece)).size();
    if (size >= max_written_size) throw InputError(where_, "would pass the limit of 2 GiB");
  };
  for (std::size_t i = 0; i < names_.size(); ++i) {
    ZipRecord& record = directory.records[i];
    const ZipLocalEntry old = read_local_entry(file_, record, where_ + ", " + names_[i]);
    record.offset = size;
    if (const auto changed = contents.find(i); changed != contents.end()) {
      const Blob packed = repack_entry(record, changed->second);
      add(write_local_header(record, old.extra));
      add(packed);
    } else {
      add(old.whole);
    }
  }
  add(write_zip_directory(directory, size));
  return join(pieces);
}

}  // namespace sectorkit::archive
