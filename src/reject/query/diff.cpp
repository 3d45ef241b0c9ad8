#include "reject/query/diff.hpp"

#include <bit>

namespace sectorkit::reject {
namespace {

void find_only_hidden(DiffSide& side, const RejectTable& other, std::size_t max_examples) {
  for (std::uint32_t looker = 0; looker < other.sectors(); ++looker) {
    for (std::uint32_t w = 0; w * 64 < other.sectors(); ++w) {
      const std::uint64_t only = side.table->word(looker, w) & ~other.word(looker, w);
      if (only == 0) continue;
      side.only_hidden += std::popcount(only);
      if (side.examples.size() == max_examples) continue;
      for_each_bit({&only, 1}, [&](std::uint32_t bit) {
        if (side.examples.size() < max_examples) side.examples.push_back({looker, w * 64 + bit});
      });
    }
  }
}

}  // namespace

bool LevelDiff::is_comparable() const {
  return sides[0].table && sides[1].table && sides[0].table->sectors() == sides[1].table->sectors();
}

bool LevelDiff::differs() const {
  return !is_comparable() || sides[0].only_hidden + sides[1].only_hidden != 0 ||
         sides[0].table->lump().size() != sides[1].table->lump().size();
}

void compare_sides(LevelDiff& diff, std::size_t max_examples) {
  if (!diff.is_comparable()) return;
  find_only_hidden(diff.sides[0], *diff.sides[1].table, max_examples);
  find_only_hidden(diff.sides[1], *diff.sides[0].table, max_examples);
}

}  // namespace sectorkit::reject
