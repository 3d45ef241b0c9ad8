#pragma once

#include "support/level_writer.hpp"
#include "support/map_builder.hpp"
#include "support/projects.hpp"

namespace sectorkit::test {

inline world::World world_in(const Blob& file, const std::string& name) {
  archive::Stack stack;
  stack.add(file, name);
  return test::first_world(stack);
}

inline world::World world_of(const doom::Level& level) {
  return world_in(wad_of(level), "test.wad");
}

/// The level of version1.json: two sealed rooms of 12 triangles each, with the start in the first.
inline doom::Level two_cellars() {
  MapBuilder plan;
  plan.room({0, 0}, {192, 128});
  plan.room({320, 0}, {512, 128});
  plan.thing({64, 64}, 1);
  return plan.finish();
}

}  // namespace sectorkit::test
