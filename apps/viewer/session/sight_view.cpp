#include "viewer/session/sight_view.hpp"

namespace sectorkit::viewer {

Coordinates coordinates_of(const std::optional<reject::SightLine>& line) {
  return line ? Coordinates{line->from.x, line->from.y, line->to.x, line->to.y} : Coordinates{};
}

std::vector<MarkBlock> SightView::marks(std::uint32_t chosen) const {
  std::vector<MarkBlock> blocks(in_view().words_per_row());
  for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i].first = 64 * i;
  mark(chosen, blocks);
  std::erase_if(blocks, [](const MarkBlock& block) { return block.words == MarkBlock().words; });
  return blocks;
}

std::vector<SightLines> SightView::all_lines(std::size_t most) const {
  const BitMatrix& visible = in_view();
  if (visible.count() > most) return {};
  std::vector<reject::SectorPair> pairs;
  for (std::uint32_t looker = 0; looker < visible.size(); ++looker) {
    for_each_bit(visible.row(looker), [&](std::uint32_t target) {
      if (target > looker) pairs.push_back({looker, target});
    });
  }
  const std::vector<std::optional<reject::SightLine>> found = lines(pairs);
  std::vector<SightLines> by_looker(visible.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    Coordinates line = coordinates_of(found[i]);
    // Short numbers make a page a third of the size.
    for (double& value : line) value = std::round(value * 100) / 100;
    by_looker[pairs[i][0]].targets.push_back(pairs[i][1]);
    by_looker[pairs[i][0]].lines.push_back(std::move(line));
  }
  return by_looker;
}

}  // namespace sectorkit::viewer
