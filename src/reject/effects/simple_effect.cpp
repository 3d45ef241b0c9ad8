#include "reject/effects/simple_effect.hpp"

namespace sectorkit::reject {

RejectTable with_effect(const RejectTable& table, const SimpleEffect& effect) {
  const std::size_t count = table.sectors();
  if (!effect.sector) {
    BitMatrix visible(count);
    for (std::size_t i = 0; i < count; ++i) visible.set(i, i, effect.sees_itself);
    return RejectTable::from_sight(std::move(visible));
  }
  const std::size_t sector = *effect.sector;
  BitMatrix visible = (table.fits() ? table : RejectTable(count, {})).to_sight();
  for (std::size_t i = 0; i < count; ++i) {
    effect.is_blind ? visible.set(sector, i, false) : visible.set(i, sector, false);
  }
  visible.set(sector, sector, effect.sees_itself);
  return RejectTable::from_sight(std::move(visible));
}

}  // namespace sectorkit::reject
