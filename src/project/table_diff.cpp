#include "project/table_diff.hpp"

#include <map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "project/open_level.hpp"

namespace sectorkit::project {
namespace {

using Match = std::array<std::optional<std::size_t>, 2>;

/// Levels that share a name are matched in their order.
std::vector<Match> match_levels(const std::array<const Project*, 2>& files,
                                std::span<const std::string> masks) {
  std::vector<Match> matches;
  std::multimap<std::string, std::size_t> unmatched;
  std::vector<bool> is_used(masks.size());
  for (std::size_t side = 0; side < 2; ++side) {
    for (const std::size_t index : files[side]->select({}, Scope::doom)) {
      const LevelEntry& level = files[side]->levels()[index];
      bool is_wanted = masks.empty();
      for (std::size_t i = 0; i < masks.size(); ++i) {
        if (matches_mask(level.name, masks[i])) is_used[i] = is_wanted = true;
      }
      if (!is_wanted) continue;
      const auto partner = unmatched.lower_bound(level.name);
      if (side == 1 && partner != unmatched.end() && partner->first == level.name) {
        matches[partner->second][1] = index;
        unmatched.erase(partner);
        continue;
      }
      if (side == 0) unmatched.emplace(level.name, matches.size());
      matches.emplace_back()[side] = index;
    }
  }
  for (std::size_t i = 0; i < masks.size(); ++i) {
    if (is_used[i]) continue;
    throw InputError(files[0]->where() + " and " + files[1]->where(), "have no level " + masks[i]);
  }
  return matches;
}

}  // namespace

std::vector<reject::LevelDiff> diff_tables(const Project& first, const Project& second,
                                           std::span<const std::string> masks,
                                           std::size_t max_examples) {
  const std::array projects{&first, &second};
  const std::vector<Match> matches = match_levels(projects, masks);
  std::vector<reject::LevelDiff> diffs(matches.size());
  parallel_for(matches.size(), [&](std::size_t i) {
    reject::LevelDiff& diff = diffs[i];
    try {
      for (std::size_t side = 0; side < 2; ++side) {
        if (!matches[i][side]) continue;
        const OpenLevel level(*projects[side], *matches[i][side]);
        diff.name = level.entry().name;
        diff.sides[side].table = reject::RejectTable::stored_in(level.stored());
      }
    } catch (const InputError& error) {
      diff.failure = error.what();
    }
    compare_sides(diff, max_examples);
  });
  return diffs;
}

}  // namespace sectorkit::project
