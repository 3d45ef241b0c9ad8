#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>

#include "geometry/vector.hpp"

namespace sectorkit::convert {

/// With at most six decimals, no needless ones and no exponent.
[[nodiscard]] std::string number_text(double value);
[[nodiscard]] std::string place_text(geometry::Vec3 place);

/// Writes numbers as `number_text` does. A map is millions of them and few are new, so this keeps
/// the texts of the latest.
class NumberWriter {
 public:
  static constexpr std::size_t max_size = 24;

  /// At most ten decimals.
  explicit NumberWriter(int decimals) : decimals_(decimals) {}

  /// Writes a space and the number, and returns their end. Needs room for `max_size` characters.
  char* write(char* out, double value) {
    const auto bits = std::bit_cast<std::uint64_t>(value);
    Known& known = known_[bits * 0x9e3779b97f4a7c15 >> (64 - index_bits)];
    if (known.bits != bits) learn(known, value);
    const std::size_t size = known.size;
    std::memcpy(out, known.text.data(), max_size);
    return out + size;
  }

 private:
  static constexpr int index_bits = 10;

  struct Known {
    std::uint64_t bits = 0;
    std::array<char, max_size> text{' ', '0'};
    std::size_t size = 2;
  };

  void learn(Known& known, double value) const;

  int decimals_;
  std::array<Known, 1 << index_bits> known_;
};

}  // namespace sectorkit::convert
