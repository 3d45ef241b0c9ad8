// The level under the structures.

#include <algorithm>

#include "doom/assets/to_world.hpp"
#include "play/specials/risen3d_wiring.hpp"
#include "risen3d/to_world.hpp"

namespace sectorkit::risen3d {
namespace {

bool has_entry(const doom::Sidedef& side) {
  return is_entry(side.upper) || is_entry(side.lower) || is_entry(side.middle);
}

/// Sidedefs may be shared, so the line gets new ones.
void clear_middles(doom::Level& level, doom::Linedef& line) {
  for (std::uint32_t* side : {&line.front, &line.back}) {
    doom::Sidedef bare = level.sidedefs[*side];
    bare.middle = "-";
    *side = size32(level.sidedefs);
    level.sidedefs.push_back(bare);
  }
}

doom::Level ground_of(const Model& model) {
  doom::Level ground = *model.level;
  for (doom::Sidedef& side : ground.sidedefs) {
    for (std::string_view* name : {&side.upper, &side.lower, &side.middle}) {
      if (is_entry(*name)) *name = "-";
    }
  }
  for (const Line& line : model.lines) clear_middles(ground, ground.linedefs[line.linedef]);
  for (const Waterfall& waterfall : model.waterfalls)
    clear_middles(ground, ground.linedefs[waterfall.linedef]);
  for (std::size_t i = 0; i < ground.linedefs.size() && model.is_on; ++i) {
    doom::Linedef& line = ground.linedefs[i];
    if (line.special == play::risen3d_translucent_both && !ground.has_hexen_specials()) {
      line.special = play::boom_translucent_middle;
    }
    const bool is_impassable = (line.flags & doom::Linedef::blocking) != 0 &&
                               ground.sector_of(line.front) == ground.sector_of(line.back);
    if (model.is_overlay[i] && !is_impassable) line.front = line.back = no_index;
  }
  return ground;
}

}  // namespace

world::World ground_to_world(const Model& model, const doom::TextureSet& textures,
                             play::Game game) {
  const doom::Level& level = *model.level;
  if (!model.is_on && std::ranges::none_of(level.sidedefs, has_entry))
    return doom::to_world(level, textures, game);

  world::World world = doom::to_world(ground_of(model), textures, game);
  for (world::Thing& thing : world.things) {
    if (const Line* perch = model.perch_at(thing.at))
      thing.at.z = std::max(thing.at.z, perch->top());
  }
  const auto has_both = [&](const doom::Linedef& line) { return has_entries(level, line); };
  if (!model.is_on && std::ranges::any_of(level.linedefs, has_both)) {
    world.notices.emplace_back(
        "its 3D lines are left out, as Risen3D ignores them without thing 15501");
  }
  return world;
}

}  // namespace sectorkit::risen3d
