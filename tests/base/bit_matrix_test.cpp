#include "base/bit_matrix.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <random>

namespace sectorkit::test::bit_matrix_test {
namespace {

using Bit = std::function<bool(std::size_t, std::size_t)>;

BitMatrix matrix_of(std::size_t size, const Bit& bit) {
  BitMatrix matrix(size);
  for (std::size_t i = 0; i < size * size; ++i)
    matrix.set(i / size, i % size, bit(i / size, i % size));
  return matrix;
}

/// Has empty, full and mixed tiles.
BitMatrix random_matrix(std::size_t size, std::uint32_t seed) {
  std::mt19937 random(seed);
  return matrix_of(size, [&](std::size_t row, std::size_t column) {
    const std::size_t kind = (row / 64 + 2 * (column / 64) + seed) % 4;
    return kind == 2 || (kind != 3 && random() % 3 == 0);
  });
}

class BitMatrixOfSize : public testing::TestWithParam<std::size_t> {
 protected:
  const std::size_t size = GetParam();
  const BitMatrix a = random_matrix(size, 0);
};

INSTANTIATE_TEST_SUITE_P(, BitMatrixOfSize, testing::Values(1, 3, 8, 63, 64, 65, 128, 200, 530));

TEST_P(BitMatrixOfSize, TransposesAndSymmetrizes) {
  BitMatrix result = a;
  result.transpose();
  EXPECT_TRUE(result == matrix_of(size, [&](auto r, auto c) { return a.test(c, r); }));
  result.symmetrize();
  EXPECT_TRUE(result ==
              matrix_of(size, [&](auto r, auto c) { return a.test(c, r) || a.test(r, c); }));
}

TEST_P(BitMatrixOfSize, CombinesAndInverts) {
  const BitMatrix b = random_matrix(size, 1);
  EXPECT_TRUE((BitMatrix(a) |= b) ==
              matrix_of(size, [&](auto r, auto c) { return a.test(r, c) || b.test(r, c); }));
  EXPECT_TRUE((BitMatrix(a) &= b) ==
              matrix_of(size, [&](auto r, auto c) { return a.test(r, c) && b.test(r, c); }));
  EXPECT_TRUE((BitMatrix(a) -= b) ==
              matrix_of(size, [&](auto r, auto c) { return a.test(r, c) && !b.test(r, c); }));
  BitMatrix inverse = a;
  inverse.invert();
  EXPECT_TRUE(inverse == matrix_of(size, [&](auto r, auto c) { return !a.test(r, c); }));
}

TEST_P(BitMatrixOfSize, PacksCountsAndListsItsBits) {
  std::string bytes(BitMatrix::packed_size(size), '\0');
  std::vector<std::size_t> set;
  for (std::size_t i = 0; i < size * size; ++i) {
    if (!a.test(i / size, i % size)) continue;
    bytes[i / 8] = static_cast<char>(bytes[i / 8] | 1 << i % 8);
    set.push_back(i);
  }
  const Blob packed = BitMatrix(a).pack();
  EXPECT_TRUE(packed.text() == bytes);
  EXPECT_TRUE(BitMatrix::unpack(size, packed.bytes()) == a);
  const std::size_t half = packed.size() / 2;
  EXPECT_TRUE(
      BitMatrix::unpack(size, packed.bytes().first(half)) ==
      matrix_of(size, [&](auto r, auto c) { return r * size + c < 8 * half && a.test(r, c); }));

  EXPECT_EQ(a.count(), set.size());
  std::vector<std::size_t> listed;
  for (std::size_t r = 0; r < size; ++r) {
    for_each_bit(a.row(r), [&](std::uint32_t c) { listed.push_back(r * size + c); });
  }
  EXPECT_TRUE(listed == set);
}

}  // namespace
}  // namespace sectorkit::test::bit_matrix_test
