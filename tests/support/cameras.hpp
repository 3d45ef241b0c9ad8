#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "world/world.hpp"

namespace sectorkit::test {

/// A triangle of the level's mesh that a ray met from the front, and where.
struct Glimpse {
  std::array<world::Vec3, 3> triangle;
  world::Vec3 at;
};

struct View {
  world::Vec3 eye;
  std::vector<Glimpse> glimpses;
};

/// Casts random rays in space from random places over the floors, spread evenly by area. A ray
/// passes gratings and solids, and ends at any other surface, skies included.
[[nodiscard]] std::vector<View> sample_views(const world::World& world, int eyes, int rays,
                                             std::uint32_t seed);

}  // namespace sectorkit::test
