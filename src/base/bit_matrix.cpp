#include "base/bit_matrix.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "base/packed_bits.hpp"
#include "base/parallel.hpp"

namespace sectorkit {
namespace {

/// 64 rows of 64 bits.
using Tile = std::array<std::uint64_t, 64>;

template <int Width>
void swap_quadrants(Tile& tile, std::uint64_t mask) {
  for (int base = 0; base < 64; base += 2 * Width) {
    for (int i = base; i < base + Width; ++i) {
      const std::uint64_t difference = ((tile[i] >> Width) ^ tile[i + Width]) & mask;
      tile[i] ^= difference << Width;
      tile[i + Width] ^= difference;
    }
  }
}

/// Hacker's Delight, section 7-3.
Tile transposed(Tile tile) {
  if (tile == Tile{}) return tile;
  swap_quadrants<32>(tile, 0x00000000ffffffff);
  swap_quadrants<16>(tile, 0x0000ffff0000ffff);
  swap_quadrants<8>(tile, 0x00ff00ff00ff00ff);
  swap_quadrants<4>(tile, 0x0f0f0f0f0f0f0f0f);
  swap_quadrants<2>(tile, 0x3333333333333333);
  swap_quadrants<1>(tile, 0x5555555555555555);
  return tile;
}

Tile load(const BitMatrix& matrix, std::size_t down, std::size_t across) {
  Tile tile{};
  const std::size_t rows = std::min<std::size_t>(64, matrix.size() - down * 64);
  for (std::size_t i = 0; i < rows; ++i) tile[i] = matrix.row(down * 64 + i)[across];
  return tile;
}

void store(BitMatrix& matrix, std::size_t down, std::size_t across, const Tile& tile) {
  const std::size_t rows = std::min<std::size_t>(64, matrix.size() - down * 64);
  for (std::size_t i = 0; i < rows; ++i) matrix.row(down * 64 + i)[across] = tile[i];
}

/// Calls `visit(down, across)` for each tile on or above the diagonal. Threads take bands as wide
/// as a cache line, so that they share none of the mirrored tiles' lines.
template <class Visit>
void for_each_upper_tile(std::size_t tiles, const Visit& visit) {
  constexpr std::size_t band = 8;
  parallel_for((tiles + band - 1) / band, [&](std::size_t index) {
    const std::size_t first = index * band;
    for (std::size_t across = first; across < tiles; ++across) {
      for (std::size_t down = first; down < first + band && down <= across; ++down) {
        visit(down, across);
      }
    }
  });
}

}  // namespace

BitMatrix BitMatrix::unpack(std::size_t size, std::span<const std::uint8_t> packed) {
  BitMatrix matrix(size);
  for (std::size_t r = 0; r < size; ++r) {
    std::size_t index = r * size / 64;
    const std::size_t shift = r * size % 64;
    std::uint64_t low = word_at(packed, 8 * index);
    for (std::uint64_t& word : matrix.row(r)) {
      const std::uint64_t high = word_at(packed, 8 * ++index);
      word = low >> shift | high << 1 << (63 - shift);
      low = high;
    }
  }
  matrix.clear_padding();
  return matrix;
}

Blob BitMatrix::pack() && {
  std::size_t written = 0;
  std::uint64_t pending = 0;
  std::size_t pending_bits = 0;
  for (std::size_t r = 0; r < size_; ++r) {
    for (std::size_t w = 0; w < stride_; ++w) {
      const std::uint64_t word = words_[r * stride_ + w];
      const std::size_t bits = std::min<std::size_t>(64, size_ - w * 64);
      pending |= word << pending_bits;
      if (pending_bits + bits >= 64) {
        words_[written++] = pending;
        pending = word >> 1 >> (63 - pending_bits);
      }
      pending_bits = (pending_bits + bits) % 64;
    }
  }
  if (pending_bits != 0) words_[written] = pending;
  return Blob::own(std::move(words_)).slice(0, packed_size(size_));
}

std::uint64_t BitMatrix::count() const {
  std::uint64_t count = 0;
  for (const std::uint64_t word : words_) count += count_bits(word);
  return count;
}

void BitMatrix::invert() {
  for (std::uint64_t& word : words_) word = ~word;
  clear_padding();
}

void BitMatrix::transpose() {
  for_each_upper_tile(stride_, [&](std::size_t i, std::size_t j) {
    const Tile upper = load(*this, i, j);
    store(*this, i, j, transposed(load(*this, j, i)));
    store(*this, j, i, transposed(upper));
  });
}

void BitMatrix::symmetrize() {
  for_each_upper_tile(stride_, [&](std::size_t i, std::size_t j) {
    Tile both = transposed(load(*this, j, i));
    const Tile upper = load(*this, i, j);
    for (std::size_t k = 0; k < 64; ++k) both[k] |= upper[k];
    if (both == Tile{}) return;
    store(*this, i, j, both);
    store(*this, j, i, transposed(both));
  });
}

BitMatrix& BitMatrix::operator|=(const BitMatrix& other) {
  assert(size_ == other.size_);
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  return *this;
}

BitMatrix& BitMatrix::operator&=(const BitMatrix& other) {
  assert(size_ == other.size_);
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
  return *this;
}

BitMatrix& BitMatrix::operator-=(const BitMatrix& other) {
  assert(size_ == other.size_);
  for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= ~other.words_[i];
  return *this;
}

void BitMatrix::clear_padding() {
  if (size_ % 64 == 0) return;
  const std::uint64_t used = (std::uint64_t{1} << (size_ % 64)) - 1;
  for (std::size_t r = 0; r < size_; ++r) row(r).back() &= used;
}

}  // namespace sectorkit
