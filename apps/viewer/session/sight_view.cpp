#include "viewer/session/sight_view.hpp"

#include <map>

#include "viewer/session/stored_table.hpp"

namespace sectorkit::viewer {
namespace {

/// The bits of a row that differ from the one before them.
std::uint64_t changes_in(std::span<const std::uint64_t> row, std::size_t word) {
  return row[word] ^ (row[word] << 1 | (word == 0 ? 0 : row[word - 1] >> 63));
}

}  // namespace

Reason reason_of(const reject::Explanation& why, Sentences sentences) {
  sentences.erase(sentences.begin());
  Reason reason{why.is_visible, std::move(sentences)};
  if (why.line) reason.line = {why.line->from.x, why.line->from.y, why.line->to.x, why.line->to.y};
  // It is only drawn, and short numbers make an export far smaller.
  for (double& value : reason.line) value = std::round(value * 100) / 100;
  return reason;
}

std::vector<MarkBlock> SightView::marks(std::uint32_t chosen, const StoredTable* stored) const {
  std::vector<MarkBlock> blocks((sectors() + 63) / 64);
  for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i].first = 64 * i;
  mark(chosen, blocks);
  if (stored != nullptr) stored->mark(chosen, blocks);
  std::erase_if(blocks, [](const MarkBlock& block) { return block.words == MarkBlock().words; });
  return blocks;
}

std::vector<ReasonRow> SightView::all_reasons(const StoredTable* stored) {
  const Classes by = classes(stored);
  std::vector<ReasonRow> rows(sectors());
  std::vector<reject::SectorPair> asked;
  Numbers slots;  // Per pair that is asked, its place in its row's reasons.
  for (std::uint32_t looker = 0; looker < rows.size(); ++looker) {
    std::vector<std::uint64_t> starts(by.single.words_per_row());
    for (std::size_t i = 0; i < starts.size(); ++i) {
      starts[i] = by.single.row(looker)[i] | (i == 0 ? 1 : 0);
      for (const BitMatrix* bits : {&by.single, &by.left_out, &by.visible, &by.stored_visible})
        starts[i] |= changes_in(bits->row(looker), i);
    }
    ReasonRow& row = rows[looker];
    std::map<std::array<bool, 3>, std::uint32_t> shared;
    for_each_bit(starts, [&](std::uint32_t target) {
      if (target >= rows.size()) return;
      const bool is_single = by.single.test(looker, target);
      const bool is_left_out = !is_single && by.left_out.test(looker, target);
      const bool is_visible = by.visible.test(looker, target);
      const std::array kind{is_left_out, is_visible,
                            !is_left_out && by.stored_visible.test(looker, target)};
      const std::uint32_t next = size32(row.reasons);
      const std::uint32_t slot = is_single ? next : shared.try_emplace(kind, next).first->second;
      if (row.runs.empty() || row.runs.back() != slot) {
        row.firsts.push_back(target);
        row.runs.push_back(slot);
      }
      if (slot != next) return;
      row.reasons.push_back({is_visible});
      if (is_left_out) {
        row.reasons.back().sentences = {
            "This export does not hold the reasons for this pair. sectorkit view gives them."};
      } else {
        asked.push_back({looker, target});
        slots.push_back(slot);
      }
    });
  }
  std::vector<Reason> given = reasons(asked, stored);
  for (std::size_t i = 0; i < asked.size(); ++i)
    rows[asked[i][0]].reasons[slots[i]] = std::move(given[i]);
  return rows;
}

}  // namespace sectorkit::viewer
