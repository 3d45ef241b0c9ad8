#include "doom/map/polyobjects.hpp"

#include <algorithm>
#include <map>

namespace sectorkit::doom {

std::vector<std::uint32_t> polyobject_lines(const Level& level) {
  // Eternity has its own numbers for Doom's format.
  const int starts_loop = level.has_hexen_specials() ? 1 : 348;
  const int is_listed = level.has_hexen_specials() ? 5 : 349;
  std::vector<std::uint32_t> lines;
  std::vector<std::uint32_t> pending;
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    if (level.linedefs[i].special == starts_loop) pending.push_back(i);
    if (level.linedefs[i].special == is_listed) lines.push_back(i);
  }
  if (pending.empty()) return lines;

  // Engines follow segs from end to start by their coordinates, and differ in which they take
  // where several go on. So take all, in either direction of a two-sided line.
  std::multimap<geometry::Point, std::uint32_t> starting_at;
  for (std::uint32_t i = 0; i < level.linedefs.size(); ++i) {
    const auto [from, to] = level.segment_of(level.linedefs[i]);
    starting_at.emplace(from, i);
    if (level.linedefs[i].back != no_index) starting_at.emplace(to, i);
  }
  while (!pending.empty()) {
    lines.push_back(pending.back());
    pending.pop_back();
    const auto [from, to] = level.segment_of(level.linedefs[lines.back()]);
    for (const geometry::Point end : {from, to}) {
      const auto [first, last] = starting_at.equal_range(end);
      for (auto onward = first; onward != last; ++onward) pending.push_back(onward->second);
      starting_at.erase(first, last);
    }
  }
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

}  // namespace sectorkit::doom
