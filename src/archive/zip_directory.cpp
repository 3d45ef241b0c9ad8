#include "archive/zip_directory.hpp"

#include <zlib.h>

#include <algorithm>
#include <optional>

#include "archive/code_page.hpp"
#include "base/byte_reader.hpp"
#include "base/byte_writer.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::archive {
namespace {

constexpr std::string_view local_signature = "PK\3\4";
constexpr std::string_view record_signature = "PK\1\2";
constexpr std::string_view end_signature = "PK\5\6";
constexpr std::string_view end64_signature = "PK\6\6";
constexpr std::string_view locator_signature = "PK\6\7";
constexpr std::string_view descriptor_signature = "PK\7\10";

constexpr std::uint16_t zip64_field = 1;
constexpr std::uint16_t unicode_path_field = 0x7075;
constexpr std::uint16_t zip64_version = 45;
/// In place of a number that Zip64's records hold.
constexpr std::uint32_t see_zip64 = 0xffffffff;
constexpr std::size_t max_short = 0xffff;

std::uint64_t read_u64(ByteReader& reader) {
  const std::uint64_t low = reader.u32le();
  return low | std::uint64_t{reader.u32le()} << 32;
}

void write_u64(ByteWriter& writer, std::uint64_t value) {
  writer.u32le(value & see_zip64).u32le(value >> 32);
}

void expect_signature(ByteReader& reader, std::string_view wanted) {
  if (reader.blob(wanted.size()).text() != wanted) {
    throw InputError(reader.where(), "a record is not where it should be");
  }
}

/// Removes the first field with this number from `extra`, and returns its data. Some packers pad
/// with bytes that are no field.
std::optional<Blob> take_field(Blob& extra, std::uint16_t number) {
  ByteReader reader(extra, "");
  while (reader.remaining() >= 4) {
    const std::size_t start = reader.position();
    const std::uint16_t own = reader.u16le();
    const std::size_t size = reader.u16le();
    if (size > reader.remaining()) break;
    Blob data = reader.blob(size);
    if (own != number) continue;
    extra = join(std::vector{extra.slice(0, start), reader.blob(reader.remaining())});
    return data;
  }
  return std::nullopt;
}

ZipRecord read_record(ByteReader& reader) {
  expect_signature(reader, record_signature);
  ZipRecord record{.made_by = reader.u16le(),
                   .version_needed = reader.u16le(),
                   .flags = reader.u16le(),
                   .method = reader.u16le(),
                   .time_and_date = reader.u32le(),
                   .crc = reader.u32le(),
                   .packed_size = reader.u32le(),
                   .size = reader.u32le()};
  const std::size_t name_size = reader.u16le();
  const std::size_t extra_size = reader.u16le();
  const std::size_t comment_size = reader.u16le();
  reader.skip(2);  // The disk.
  record.internal_attributes = reader.u16le();
  record.external_attributes = reader.u32le();
  record.offset = reader.u32le();
  record.name = reader.blob(name_size);
  record.extra = reader.blob(extra_size);
  record.comment = reader.blob(comment_size);
  if (const std::optional<Blob> field = take_field(record.extra, zip64_field)) {
    ByteReader numbers(*field, reader.where());
    for (std::uint64_t* number : {&record.size, &record.packed_size, &record.offset}) {
      if (*number == see_zip64) *number = read_u64(numbers);
    }
  }
  return record;
}

ZipDirectory read_from_end(const Blob& file, std::size_t end, const std::string& where) {
  ByteReader reader(file, where);
  reader.seek(end + end_signature.size());
  std::uint64_t disks = reader.u32le();
  reader.skip(2);
  std::uint64_t count = reader.u16le();
  std::uint64_t size = reader.u32le();
  std::uint64_t offset = reader.u32le();
  ZipDirectory directory{.comment = reader.blob(reader.u16le())};

  constexpr std::size_t locator_size = 20;
  if (end >= locator_size &&
      file.text().substr(end - locator_size).starts_with(locator_signature)) {
    reader.seek(end - locator_size + 8);
    reader.seek(read_u64(reader));
    expect_signature(reader, end64_signature);
    reader.skip(12);  // Its size, and two versions.
    disks = read_u64(reader);
    reader.skip(8);
    count = read_u64(reader);
    size = read_u64(reader);
    offset = read_u64(reader);
  }
  if (disks != 0) throw InputError(where, "it is one part of several");

  reader.seek(offset);
  ByteReader records(reader.blob(size), where);
  while (records.remaining() != 0) directory.records.push_back(read_record(records));
  // Packers without Zip64 let the count wrap round.
  if ((directory.records.size() & max_short) != (count & max_short)) {
    throw InputError(where, "its directory does not hold the stated number of entries");
  }
  return directory;
}

/// The fields that a local header and a record of the directory have alike.
void write_shared_fields(ByteWriter& writer, const ZipRecord& record, std::size_t extra_size) {
  writer.u16le(record.version_needed).u16le(record.flags).u16le(record.method);
  writer.u32le(record.time_and_date).u32le(record.crc).u32le(record.packed_size);
  writer.u32le(std::min<std::uint64_t>(record.size, see_zip64));
  writer.u16le(record.name.size()).u16le(extra_size);
}

}  // namespace

std::string ZipRecord::path() const {
  Blob fields = extra;
  // Info-ZIP's field counts only as long as its checksum is that of the stored name.
  if (const auto field = take_field(fields, unicode_path_field); field && field->size() > 5) {
    ByteReader reader(*field, "");
    if (reader.u8() == 1 && reader.u32le() == crc32_z(0, name.bytes().data(), name.size())) {
      return from_utf8_or_cp437(reader.blob(reader.remaining()).text());
    }
  }
  // Many packers write UTF-8 without its flag, so the bytes decide.
  return from_utf8_or_cp437(name.text());
}

ZipDirectory read_zip_directory(const Blob& file, const std::string& where) {
  const std::string damaged = where + ": is a damaged or cut-short ZIP archive";
  constexpr std::size_t reach = 22 + max_short;
  const std::size_t first = file.size() - std::min(file.size(), reach);
  std::string_view tail = file.text().substr(first);
  // The comment may hold the end record's signature too. Each try may read the whole directory.
  constexpr int max_tries = 8;
  for (int tries = 1;; ++tries) {
    const std::size_t end = tail.rfind(end_signature);
    if (end == std::string_view::npos) throw InputError(damaged, "it has no directory");
    tail = tail.substr(0, end);
    const bool is_last = tries == max_tries || tail.rfind(end_signature) == std::string_view::npos;
    try {
      ZipDirectory directory = read_from_end(file, first + end, damaged);
      if (is_last || !directory.records.empty()) return directory;
    } catch (const InputError&) {
      if (is_last) throw;
    }
  }
}

ZipLocalEntry read_local_entry(const Blob& file, const ZipRecord& record,
                               const std::string& where) {
  ByteReader reader(file, where + ": is damaged");
  reader.seek(record.offset);
  expect_signature(reader, local_signature);
  reader.skip(2);
  const std::uint16_t flags = reader.u16le();
  reader.skip(18);  // What the directory says too.
  const std::size_t name_size = reader.u16le();
  const std::size_t extra_size = reader.u16le();
  reader.skip(name_size);
  ZipLocalEntry entry{.extra = reader.blob(extra_size), .packed = reader.blob(record.packed_size)};
  const bool is_zip64 = take_field(entry.extra, zip64_field) || record.size >= see_zip64;
  if ((flags & ZipRecord::descriptor_flag) != 0) {
    const bool is_signed = file.text().substr(reader.position()).starts_with(descriptor_signature);
    reader.skip((is_signed ? 4 : 0) + (is_zip64 ? 20 : 12));
  }
  entry.whole = file.slice(record.offset, reader.position() - record.offset);
  return entry;
}

Blob write_local_header(const ZipRecord& record, const Blob& extra) {
  ByteWriter writer;
  write_shared_fields(writer.text(local_signature), record, extra.size());
  return writer.text(record.name.text()).text(extra.text()).finish();
}

Blob write_zip_directory(const ZipDirectory& directory, std::uint64_t offset) {
  ByteWriter writer;
  for (const ZipRecord& record : directory.records) {
    ByteWriter extra;
    if (record.size >= see_zip64) write_u64(extra.u16le(zip64_field).u16le(8), record.size);
    extra.text(record.extra.text().substr(0, max_short - extra.size()));
    write_shared_fields(writer.text(record_signature).u16le(record.made_by), record, extra.size());
    writer.u16le(record.comment.size()).u16le(0).u16le(record.internal_attributes);
    writer.u32le(record.external_attributes).u32le(record.offset);
    writer.text(record.name.text()).text(extra.finish().text()).text(record.comment.text());
  }
  const std::uint64_t size = writer.size();
  const std::uint64_t count = directory.records.size();
  if (count > max_short) {
    constexpr std::uint64_t rest_of_record = 44;
    write_u64(writer.text(end64_signature), rest_of_record);
    writer.u16le(zip64_version).u16le(zip64_version).u32le(0).u32le(0);
    for (const std::uint64_t number : {count, count, size, offset}) write_u64(writer, number);
    write_u64(writer.text(locator_signature).u32le(0), offset + size);
    writer.u32le(1);
  }
  const std::uint64_t short_count = std::min<std::uint64_t>(count, max_short);
  writer.text(end_signature).u32le(0).u16le(short_count).u16le(short_count);
  writer.u32le(size).u32le(offset).u16le(directory.comment.size());
  return writer.text(directory.comment.text()).finish();
}

}  // namespace sectorkit::archive
