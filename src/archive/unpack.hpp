#pragma once

#include <cstdint>
#include <span>

namespace sectorkit::archive {

/// Each fills `out` from a ZIP entry's packed bytes, and returns false if they give less. The
/// first two also do if they give more.
[[nodiscard]] bool unpack_deflate(std::span<const std::uint8_t> packed,
                                  std::span<std::uint8_t> out);
[[nodiscard]] bool unpack_bzip2(std::span<const std::uint8_t> packed, std::span<std::uint8_t> out);
[[nodiscard]] bool unpack_lzma(std::span<const std::uint8_t> packed, std::span<std::uint8_t> out);
[[nodiscard]] bool unpack_xz(std::span<const std::uint8_t> packed, std::span<std::uint8_t> out);

}  // namespace sectorkit::archive
