#pragma once

#include "levels/catalog.hpp"

namespace sectorkit::levels {

/// The levels in a stack's WADs and PK3s, in order.
[[nodiscard]] std::vector<Entry> doom_levels(const archive::Stack& stack);

}  // namespace sectorkit::levels
