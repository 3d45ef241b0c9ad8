#include "viewer/session/stored_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::viewer {

StoredTable::StoredTable(const OpenLevel& level, const Progress& progress) {
  if (!level.is_doom()) return;
  const auto table = reject::RejectTable::stored_in(level.stored());
  if (!table.fits() || table.count() == 0) return;
  try {
    found_ = verify_table(level.stored(), level.options(), level.sight_options(), progress);
    const std::uint64_t count = found_.blind_spots.size() + found_.unlisted;
    verdict_ = count == 0 ? "It has no blind spots."
                          : fmt::format("It has {}.", counted(count, "blind spot"));
    if (found_.unlisted != 0)
      verdict_ += fmt::format(" The first {} are listed.", found_.blind_spots.size());
  } catch (const InputError& error) {
    verdict_ = fmt::format("It could not be searched for blind spots: {}", error.what());
  }
  remarks_ = Lists<Remark>::gather(table.sectors(), [&](const auto& file) {
    for (const Mark mark : {effect, blind_spot}) {
      const auto& pairs = mark == effect ? found_.effects : found_.blind_spots;
      for (std::uint32_t i = 0; i < pairs.size(); ++i) {
        file(pairs[i].looker, {pairs[i].target, mark, i});
        file(pairs[i].target, {pairs[i].looker, mark, i});
      }
    }
  });
}

TableSearch StoredTable::summary() const {
  TableSearch search{verdict_};
  for (std::uint32_t sector = 0; sector < remarks_.size(); ++sector) {
    if (std::ranges::count(remarks_[sector], effect, &Remark::mark) != 0)
      search.effects.push_back(sector);
  }
  for (const reject::Sighting& pair : found_.blind_spots)
    search.blind_spots.push_back({pair.looker, pair.target});
  return search;
}

void StoredTable::mark(std::uint32_t chosen, std::span<MarkBlock> blocks) const {
  if (chosen >= remarks_.size()) return;
  for (const Remark& remark : remarks_[chosen]) {
    const std::uint64_t bit = std::uint64_t{1} << remark.sector % 64;
    blocks[remark.sector / 64][stored_hidden] &= ~bit;
    blocks[remark.sector / 64][remark.mark] |= bit;
  }
}

const reject::Sighting* StoredTable::blind_spot_of(reject::SectorPair pair) const {
  if (pair[0] >= remarks_.size()) return nullptr;
  for (const Remark& remark : remarks_[pair[0]]) {
    if (remark.sector == pair[1] && remark.mark == blind_spot)
      return &found_.blind_spots[remark.sighting];
  }
  return nullptr;
}

}  // namespace sectorkit::viewer
