#include "reject/table.hpp"

namespace sectorkit::reject {

RejectTable RejectTable::from_sight(BitMatrix visible) {
  visible.invert();
  return RejectTable(std::move(visible));
}

RejectTable RejectTable::stored_in(const doom::Level& level) {
  return RejectTable(BitMatrix::unpack(level.sectors.size(), level.source.data("REJECT").bytes()));
}

double efficiency(std::uint64_t hidden_pairs, std::size_t sectors) {
  return 100 * static_cast<double>(hidden_pairs) / static_cast<double>(sectors * sectors);
}

}  // namespace sectorkit::reject
