#include "archive/wad/inflate.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

#include "sectorkit/error.hpp"

namespace sectorkit::archive {

void check_inflated_size(std::uint64_t size, std::string_view where, std::uint64_t limit) {
  if (size > limit) {
    throw InputError(where, fmt::format("unpacks to more than the limit of {} MiB", limit >> 20));
  }
}

Blob inflate(const Blob& packed, std::string_view where, std::uint64_t limit) {
  for (std::uint64_t room = 8 * packed.size() + 64;; room *= 8) {
    auto size = static_cast<uLongf>(std::min(room, limit + 1));
    const std::shared_ptr<std::uint8_t[]> bytes =
        std::make_unique_for_overwrite<std::uint8_t[]>(size);
    const int status =
        uncompress(bytes.get(), &size, packed.bytes().data(), static_cast<uLong>(packed.size()));
    check_inflated_size(size, where, limit);
    if (status == Z_OK) return {bytes, {bytes.get(), size}};
    if (status != Z_BUF_ERROR || size < room)
      throw InputError(where, "its compressed data is damaged");
  }
}

}  // namespace sectorkit::archive
