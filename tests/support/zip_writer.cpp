#include "support/zip_writer.hpp"

#include <lzma.h>
#include <zlib.h>

#include "base/byte_writer.hpp"

namespace sectorkit::test {
namespace {

Blob packed_as(Packing packing, const Blob& data) {
  if (packing == Packing::deflate) {
    // ZIP leaves out zlib's header and checksum.
    const Blob stream = deflated(data);
    return stream.slice(2, stream.size() - 6);
  }
  lzma_options_lzma options;
  lzma_lzma_preset(&options, 0);
  lzma_stream stream{};
  lzma_ret status = packing == Packing::xz ? lzma_easy_encoder(&stream, 0, LZMA_CHECK_CRC32)
                                           : lzma_alone_encoder(&stream, &options);
  std::vector<std::uint8_t> bytes(lzma_stream_buffer_bound(2 * data.size()));
  stream.next_in = data.bytes().data();
  stream.avail_in = data.size();
  stream.next_out = bytes.data();
  stream.avail_out = bytes.size();
  while (status == LZMA_OK) status = lzma_code(&stream, LZMA_FINISH);
  bytes.resize(stream.total_out);
  lzma_end(&stream);
  Blob file = Blob::own(std::move(bytes));
  if (packing == Packing::xz) return file;
  // An .lzma file has five bytes of properties and eight of size, which ZIP leaves out.
  ByteWriter entry;
  entry.u8(9).u8(20).u16le(5).text(file.text().substr(0, 5));
  return entry.text(file.text().substr(13)).finish();
}

}  // namespace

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
    const Blob body = entry.deflated ? packed_as(entry.packing, entry.data) : entry.data;
    const int marks_its_end = entry.packing == Packing::lzma ? 2 : 0;
    ByteWriter fields;
    fields.u16le(20)
        .u16le(marks_its_end)
        .u16le(entry.deflated ? static_cast<int>(entry.packing) : 0);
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
