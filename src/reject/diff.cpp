#include "reject/diff.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"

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

using Match = std::array<const doom::LevelLumps*, 2>;

/// Levels that share a name are matched in their order.
std::vector<Match> match_levels(const std::array<const doom::LevelFile*, 2>& files,
                                std::span<const std::string> masks) {
  std::vector<Match> matches;
  std::multimap<std::string, std::size_t> unmatched;
  std::vector<bool> is_used(masks.size());
  for (std::size_t side = 0; side < 2; ++side) {
    for (const std::size_t index : files[side]->select({})) {
      const doom::LevelLumps& level = files[side]->levels()[index];
      bool is_wanted = masks.empty();
      for (std::size_t i = 0; i < masks.size(); ++i) {
        if (matches_mask(level.name, masks[i])) is_used[i] = is_wanted = true;
      }
      if (!is_wanted) continue;
      const auto partner = unmatched.lower_bound(level.name);
      if (side == 1 && partner != unmatched.end() && partner->first == level.name) {
        matches[partner->second][1] = &level;
        unmatched.erase(partner);
        continue;
      }
      if (side == 0) unmatched.emplace(level.name, matches.size());
      matches.emplace_back()[side] = &level;
    }
  }
  for (std::size_t i = 0; i < masks.size(); ++i) {
    if (is_used[i]) continue;
    throw InputError(files[0]->where() + " and " + files[1]->where(), "have no level " + masks[i]);
  }
  return matches;
}

}  // namespace

bool LevelDiff::is_comparable() const {
  return sides[0].table && sides[1].table && sides[0].table->sectors() == sides[1].table->sectors();
}

bool LevelDiff::differs() const {
  return !is_comparable() || sides[0].only_hidden + sides[1].only_hidden != 0 ||
         sides[0].table->lump().size() != sides[1].table->lump().size();
}

std::vector<LevelDiff> diff_tables(const doom::LevelFile& first, const doom::LevelFile& second,
                                   std::span<const std::string> masks, std::size_t max_examples) {
  const std::vector<Match> matches = match_levels({&first, &second}, masks);
  std::vector<LevelDiff> diffs(matches.size());
  parallel_for(matches.size(), [&](std::size_t i) {
    LevelDiff& diff = diffs[i];
    try {
      for (std::size_t side = 0; side < 2; ++side) {
        if (matches[i][side] == nullptr) continue;
        diff.name = matches[i][side]->name;
        diff.sides[side].table = RejectTable::stored_in(doom::read_level(*matches[i][side]));
      }
    } catch (const InputError& error) {
      diff.failure = error.what();
    }
    if (!diff.is_comparable()) return;
    find_only_hidden(diff.sides[0], *diff.sides[1].table, max_examples);
    find_only_hidden(diff.sides[1], *diff.sides[0].table, max_examples);
  });
  return diffs;
}

}  // namespace sectorkit::reject
