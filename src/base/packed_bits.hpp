#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace sectorkit {

/// The eight bytes from `offset` on, as a little-endian word. Those past the end count as zero.
[[nodiscard]] inline std::uint64_t word_at(std::span<const std::uint8_t> bytes,
                                           std::size_t offset) {
  std::uint64_t word = 0;
  if (offset + 8 <= bytes.size()) {
    std::memcpy(&word, &bytes[offset], 8);
  } else if (offset < bytes.size()) {
    std::memcpy(&word, &bytes[offset], bytes.size() - offset);
  }
  return word;
}

/// Most words of a table are uniform, and baseline x86-64 has no instruction for the rest.
[[nodiscard]] inline int count_bits(std::uint64_t word) {
  return word == 0 ? 0 : ~word == 0 ? 64 : std::popcount(word);
}

}  // namespace sectorkit
