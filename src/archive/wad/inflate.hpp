#pragma once

#include <cstdint>
#include <string_view>

#include "sectorkit/blob.hpp"

namespace sectorkit::archive {

/// Room for a level with the largest table that an engine can index, which has 256 MiB.
inline constexpr std::uint64_t max_inflated_size = std::uint64_t{512} << 20;

/// Throws InputError if `size` is past `limit`.
void check_inflated_size(std::uint64_t size, std::string_view where,
                         std::uint64_t limit = max_inflated_size);

/// Unpacks a zlib stream. Throws InputError if it is damaged, or grows past `limit` bytes.
[[nodiscard]] Blob inflate(const Blob& packed, std::string_view where, std::uint64_t limit);

}  // namespace sectorkit::archive
