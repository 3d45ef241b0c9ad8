#include "archive/unpack.hpp"

#include <bzlib.h>
#include <lzma.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "archive/wad/inflate.hpp"

namespace sectorkit::archive {
namespace {

/// Runs a decoder that was set up, and ends it.
bool decode(lzma_stream& stream, std::span<const std::uint8_t> packed,
            std::span<std::uint8_t> out) {
  stream.next_in = packed.data();
  stream.avail_in = packed.size();
  stream.next_out = out.data();
  stream.avail_out = out.size();
  // A stream need not mark its end, so only the stated size tells where to stop.
  while (stream.avail_out != 0 && lzma_code(&stream, LZMA_RUN) == LZMA_OK) {
  }
  const bool is_full = stream.avail_out == 0;
  lzma_end(&stream);
  return is_full;
}

}  // namespace

// Neither zlib nor libbz2 writes to its input, though their types allow it.

bool unpack_deflate(std::span<const std::uint8_t> packed, std::span<std::uint8_t> out) {
  z_stream stream{.next_in = const_cast<std::uint8_t*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = out.data(),
                  .avail_out = static_cast<uInt>(out.size())};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const bool is_whole = ::inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return is_whole;
}

bool unpack_bzip2(std::span<const std::uint8_t> packed, std::span<std::uint8_t> out) {
  auto size = static_cast<unsigned>(out.size());
  auto* const source = reinterpret_cast<char*>(const_cast<std::uint8_t*>(packed.data()));
  return BZ2_bzBuffToBuffDecompress(reinterpret_cast<char*>(out.data()), &size, source,
                                    static_cast<unsigned>(packed.size()), 0, 0) == BZ_OK &&
         size == out.size();
}

bool unpack_lzma(std::span<const std::uint8_t> packed, std::span<std::uint8_t> out) {
  // The packer's version and the size of the properties come first, in two bytes each.
  constexpr std::size_t header_size = 4;
  constexpr std::size_t properties_size = 5;
  if (packed.size() < header_size + properties_size) return false;
  std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA1, nullptr}, {LZMA_VLI_UNKNOWN, nullptr}}};
  if (lzma_properties_decode(filters.data(), nullptr, &packed[header_size], properties_size) !=
      LZMA_OK) {
    return false;
  }
  const std::unique_ptr<lzma_options_lzma, decltype(&std::free)> options(
      static_cast<lzma_options_lzma*>(filters[0].options), &std::free);
  // An entry may ask for 4 GiB, but cannot look back further than its own start.
  options->dict_size =
      static_cast<std::uint32_t>(std::min<std::size_t>(options->dict_size, out.size()));
  lzma_stream stream{};
  return lzma_raw_decoder(&stream, filters.data()) == LZMA_OK &&
         decode(stream, packed.subspan(header_size + properties_size), out);
}

bool unpack_xz(std::span<const std::uint8_t> packed, std::span<std::uint8_t> out) {
  lzma_stream stream{};
  return lzma_stream_decoder(&stream, max_inflated_size, 0) == LZMA_OK &&
         decode(stream, packed, out);
}

}  // namespace sectorkit::archive
