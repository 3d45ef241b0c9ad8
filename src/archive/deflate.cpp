#include "archive/deflate.hpp"

#include <zlib.h>

#include <algorithm>
#include <vector>

#include "base/parallel.hpp"

namespace sectorkit::archive {
namespace {

/// Chunks are packed apart. At this size, the matches that are lost between them do not show.
constexpr std::size_t chunk_size = 1 << 20;

/// Slices of the pieces, in groups of `chunk_size` bytes. There is at least one group.
std::vector<std::vector<Blob>> chunks_of(std::span<const Blob> pieces) {
  std::vector<std::vector<Blob>> chunks(1);
  std::size_t room = chunk_size;
  for (const Blob& piece : pieces) {
    for (std::size_t done = 0; done < piece.size();) {
      if (room == 0) {
        chunks.emplace_back();
        room = chunk_size;
      }
      const std::size_t size = std::min(room, piece.size() - done);
      chunks.back().push_back(piece.slice(done, size));
      done += size;
      room -= size;
    }
  }
  return chunks;
}

/// So are the tables of large levels. A search for runs alone packs them tighter than one for all
/// matches, in a fifth of the time.
bool is_mostly_runs(std::span<const std::uint8_t> bytes) {
  constexpr std::size_t stride = 61;
  std::size_t changes = 0;
  for (std::size_t i = 1; i < bytes.size(); i += stride)
    changes += bytes[i] != bytes[i - 1] ? 1 : 0;
  return changes * 32 < bytes.size() / stride;
}

/// Each chunk ends on a whole byte, so that the streams of all can be joined.
Deflated deflate_chunk(const Blob& chunk, bool is_last) {
  constexpr int level = 5;
  constexpr int usual_memory = 8;
  constexpr std::size_t flush_size = 16;
  std::string packed(deflateBound(nullptr, static_cast<uLong>(chunk.size())) + flush_size, '\0');
  z_stream stream{.next_in = const_cast<Bytef*>(chunk.bytes().data()),
                  .avail_in = static_cast<uInt>(chunk.size()),
                  .next_out = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_out = static_cast<uInt>(packed.size())};
  if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, usual_memory,
                   is_mostly_runs(chunk.bytes()) ? Z_RLE : Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  ::deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
  deflateEnd(&stream);
  assert(stream.avail_out != 0);
  return {Blob::own(packed.substr(0, stream.total_out)), chunk.size(),
          static_cast<std::uint32_t>(crc32_z(0, chunk.bytes().data(), chunk.size()))};
}

}  // namespace

Deflated deflate(std::span<const Blob> pieces) {
  const std::vector<std::vector<Blob>> chunks = chunks_of(pieces);
  std::vector<Deflated> parts(chunks.size());
  parallel_for(chunks.size(), [&](std::size_t i) {
    parts[i] = deflate_chunk(chunks[i].size() == 1 ? chunks[i][0] : join(chunks[i]),
                             i + 1 == chunks.size());
  });
  Deflated whole;
  std::vector<Blob> streams;
  for (const Deflated& part : parts) {
    streams.push_back(part.stream);
    whole.size += part.size;
    whole.crc = static_cast<std::uint32_t>(
        crc32_combine(whole.crc, part.crc, static_cast<z_off_t>(part.size)));
  }
  whole.stream = join(streams);
  return whole;
}

}  // namespace sectorkit::archive
