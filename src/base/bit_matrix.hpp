#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "sectorkit/blob.hpp"

namespace sectorkit {

/// Calls `visit` with the index of each set bit, in order.
template <class Visit>
void for_each_bit(std::span<const std::uint64_t> words, Visit&& visit) {
  for (std::size_t w = 0; w < words.size(); ++w) {
    for (std::uint64_t word = words[w]; word != 0; word &= word - 1) {
      visit(static_cast<std::uint32_t>(w * 64 + std::countr_zero(word)));
    }
  }
}

/// A square matrix of bits. Each row starts on a word, and its unused bits are clear.
class BitMatrix {
 public:
  BitMatrix() = default;
  explicit BitMatrix(std::size_t size)
      : size_(size), stride_((size + 63) / 64), words_(size * stride_) {}

  /// From rows without padding, least significant bit first. Missing bytes count as clear.
  [[nodiscard]] static BitMatrix unpack(std::size_t size, std::span<const std::uint8_t> packed);
  /// The reverse of `unpack`, in this matrix's own memory.
  [[nodiscard]] Blob pack() &&;
  [[nodiscard]] static std::size_t packed_size(std::size_t size) { return (size * size + 7) / 8; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t words_per_row() const { return stride_; }

  [[nodiscard]] bool test(std::size_t row, std::size_t column) const {
    return (words_[row * stride_ + column / 64] >> (column % 64) & 1) != 0;
  }
  void set(std::size_t row, std::size_t column, bool value = true) {
    std::uint64_t& word = words_[row * stride_ + column / 64];
    const std::uint64_t bit = std::uint64_t{1} << (column % 64);
    word = value ? word | bit : word & ~bit;
  }

  [[nodiscard]] std::span<std::uint64_t> row(std::size_t index) {
    return {words_.data() + index * stride_, stride_};
  }
  [[nodiscard]] std::span<const std::uint64_t> row(std::size_t index) const {
    return {words_.data() + index * stride_, stride_};
  }

  [[nodiscard]] std::uint64_t count() const;
  void invert();
  void transpose();
  /// Sets each bit whose mirror image is set.
  void symmetrize();

  BitMatrix& operator|=(const BitMatrix& other);
  BitMatrix& operator&=(const BitMatrix& other);
  /// Clears each bit that is set in `other`.
  BitMatrix& operator-=(const BitMatrix& other);
  bool operator==(const BitMatrix&) const = default;

 private:
  void clear_padding();

  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  std::vector<std::uint64_t> words_;
};

}  // namespace sectorkit
