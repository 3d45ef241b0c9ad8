#pragma once

#include <optional>

#include "world/mend.hpp"

namespace sectorkit::world {

inline constexpr Flaw::Kind stray_start{"stray start", "the start is in no open sector"};

/// The sector at a place. Of several in plan, the one whose open space is nearest in height.
[[nodiscard]] std::optional<std::uint32_t> sector_near(const World& world, Vec3 place);

/// A start for a level that has none: in the first sector with room for a player or, failing
/// that, in the roomiest. Empty if the level has no open space.
[[nodiscard]] std::optional<Thing> default_start(const World& world);

}  // namespace sectorkit::world
