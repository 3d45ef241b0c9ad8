#include "support/zip_writer.hpp"

#include <zlib.h>

#include "base/byte_writer.hpp"

namespace sectorkit::test {

Blob deflated(const Blob& data) {
  uLongf size = compressBound(data.size());
  std::vector<Bytef> packed(size);
  compress(packed.data(), &size, data.bytes().data(), data.size());
  return Blob::own(std::move(packed)).slice(0, size);
}

Blob make_zip(const std::vector<ZipEntry>& entries) {
  constexpr int first_of_january_1995 = 15 << 9 | 1 << 5 | 1;
  ByteWriter file;
  ByteWriter directory;
  for (const ZipEntry& entry : entries) {
    Blob body = entry.data;
    if (entry.deflated) {
      // ZIP leaves out zlib's header and checksum.
      body = deflated(body);
      body = body.slice(2, body.size() - 6);
    }
    ByteWriter fields;
    fields.u16le(20).u16le(0).u16le(entry.deflated ? Z_DEFLATED : 0);
    fields.u16le(0).u16le(first_of_january_1995);
    fields.u32le(crc32_z(0, entry.data.bytes().data(), entry.data.size())).u32le(body.size());
    fields.u32le(entry.stated_size.value_or(entry.data.size())).u16le(entry.name.size()).u16le(0);
    const Blob shared = fields.finish();
    directory.text("PK\1\2").u16le(20).text(shared.text()).name("", 10).u32le(file.size());
    directory.text(entry.name);
    file.text("PK\3\4").text(shared.text()).text(entry.name).text(body.text());
  }
  const std::size_t start = file.size();
  const Blob listing = directory.finish();
  file.text(listing.text()).text("PK\5\6").u32le(0).u16le(entries.size()).u16le(entries.size());
  return file.u32le(listing.size()).u32le(start).u16le(0).finish();
}

}  // namespace sectorkit::test
