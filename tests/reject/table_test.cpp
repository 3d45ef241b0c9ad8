#include "reject/table.hpp"

#include <gtest/gtest.h>

#include <random>

#include "reject/build/build.hpp"
#include "support/level_writer.hpp"
#include "support/tables.hpp"

namespace sectorkit::test::table_test {
namespace {

using reject::RejectTable;

Blob random_bytes(std::size_t size) {
  std::mt19937 random(1);
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  return Blob::own(bytes);
}

TEST(RejectTable, ReadsALumpOfAnySizeInPlace) {
  for (const std::size_t sectors : {1, 5, 64, 67, 131}) {
    const std::size_t right = RejectTable::lump_size(sectors);
    for (const std::size_t size : {right / 2, right, right + 9}) {
      const RejectTable table(sectors, random_bytes(size));
      const BitMatrix hidden = BitMatrix::unpack(sectors, table.lump().bytes());
      EXPECT_EQ(table.has_right_size(), size == right);
      EXPECT_EQ(table.count(), hidden.count());
      for (std::size_t a = 0; a < sectors; ++a) {
        for (std::size_t b = 0; b < sectors; ++b) {
          ASSERT_EQ(table.hides(a, b), hidden.test(a, b));
          ASSERT_EQ(table.word(a, b / 64), hidden.row(a)[b / 64]);
        }
      }
    }
  }
}

TEST(RejectTable, HandsOnExactlyItsOneWayBitsAndItsDiagonal) {
  constexpr int sectors = 70;
  const Blob lump = random_bytes(RejectTable::lump_size(sectors));
  const Rows stored = rows_of(lump, sectors);
  Rows expected = stored;
  std::uint64_t revealed = 0;
  for (int a = 0; a < sectors; ++a) {
    for (int b = 0; b < sectors; ++b) {
      if (a == b || stored[a][b] == '0' || stored[b][a] == '0') continue;
      expected[a][b] = '0';
      ++revealed;
    }
  }
  const reject::BuiltLevel built =
      reject::build_level(level_in(wad_with_table(corridor(sectors).finish(), lump)));
  EXPECT_EQ(rows_of(built.table.lump(), sectors), expected);
  EXPECT_EQ(built.change.revealed, revealed);
  EXPECT_EQ(built.change.effects_kept, built.change.hidden_after);
}

}  // namespace
}  // namespace sectorkit::test::table_test
