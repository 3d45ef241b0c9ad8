#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "sectorkit/blob.hpp"

/// The records of a ZIP file, as PKWARE's APPNOTE.TXT lays them out.
namespace sectorkit::archive {

/// What the central directory says of one entry.
struct ZipRecord {
  static constexpr std::uint16_t encrypted_flag = 1;
  /// The checksum and the sizes follow the data, and are not in the local header.
  static constexpr std::uint16_t descriptor_flag = 8;
  static constexpr std::uint16_t utf8_flag = 0x800;

  std::uint16_t made_by = 0;
  std::uint16_t version_needed = 0;
  std::uint16_t flags = 0;
  std::uint16_t method = 0;
  std::uint32_t time_and_date = 0;
  std::uint32_t crc = 0;
  std::uint64_t packed_size = 0;
  std::uint64_t size = 0;
  std::uint16_t internal_attributes = 0;
  std::uint32_t external_attributes = 0;
  std::uint64_t offset = 0;  ///< Of the local header.
  Blob name;
  Blob extra;  ///< Without Zip64's field, whose numbers are above.
  Blob comment;

  /// The name in UTF-8, whichever way it is stored.
  [[nodiscard]] std::string path() const;
};

struct ZipDirectory {
  std::vector<ZipRecord> records;
  Blob comment;
};

/// What lies at a record's offset.
struct ZipLocalEntry {
  Blob extra;  ///< The local header's own, without Zip64's field.
  Blob packed;
  Blob whole;  ///< The header, the packed bytes and any descriptor.
};

/// Both throw InputError.
[[nodiscard]] ZipDirectory read_zip_directory(const Blob& file, const std::string& where);
[[nodiscard]] ZipLocalEntry read_local_entry(const Blob& file, const ZipRecord& record,
                                             const std::string& where);

/// For an entry of less than 4 GiB.
[[nodiscard]] Blob write_local_header(const ZipRecord& record, const Blob& extra);
/// The end of a file of less than 4 GiB, to go at `offset`.
[[nodiscard]] Blob write_zip_directory(const ZipDirectory& directory, std::uint64_t offset);

}  // namespace sectorkit::archive
