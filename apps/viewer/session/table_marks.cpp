#include "viewer/session/table_marks.hpp"

#include <algorithm>

namespace sectorkit::viewer {
namespace {

using reject::RejectTable;

/// The targets that a table shows to a looker, as `RejectTable::word` gives those that it hides.
std::uint64_t shown(const RejectTable& table, std::size_t looker, std::size_t index) {
  const std::size_t left = table.sectors() - 64 * index;
  return ~table.word(looker, index) & (~std::uint64_t{0} >> (left < 64 ? 64 - left : 0));
}

std::vector<std::uint8_t> find_effects(const BitMatrix& in_view, const RejectTable& built) {
  std::vector<std::uint8_t> marks(in_view.size());
  std::vector<std::uint64_t> targets(in_view.words_per_row());
  for (std::size_t looker = 0; looker < marks.size(); ++looker) {
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const std::uint64_t changed = shown(built, looker, i) ^ in_view.row(looker)[i];
      targets[i] |= changed;
      if (changed != 0) marks[looker] = effect;
    }
  }
  for_each_bit(targets, [&](std::uint32_t target) { marks[target] = effect; });
  return marks;
}

/// Most tables are symmetric, and then share their memory with the result.
RejectTable transposed(const RejectTable& table) {
  if (table.sectors() == 0) return table;
  BitMatrix visible = table.to_sight();
  visible.transpose();
  RejectTable result = RejectTable::from_sight(std::move(visible));
  return result.lump().text() == table.lump().text() ? table : result;
}

}  // namespace

TableMarks::TableMarks(const BitMatrix& in_view, const RejectTable& built,
                       const RejectTable& stored)
    : in_view_(in_view),
      effects_(find_effects(in_view, built)),
      built_{built, std::ranges::count(effects_, effect) == 0 ? built : transposed(built)},
      stored_{stored, transposed(stored)} {}

void TableMarks::mark(std::uint32_t chosen, std::span<MarkBlock> blocks) const {
  for (const int way : {0, 1}) {
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const std::uint64_t is_shown = shown(built_[way], chosen, i);
      blocks[i][way == 0 ? sees : seen] = is_shown;
      blocks[i][effect] |= is_shown ^ in_view_.row(chosen)[i];
      if (stored_[way].sectors() == 0) continue;
      const std::uint64_t was_shown = shown(stored_[way], chosen, i);
      blocks[i][stored_open] |= was_shown & ~is_shown;
      blocks[i][stored_hidden] |= is_shown & ~was_shown;
    }
  }
}

}  // namespace sectorkit::viewer
