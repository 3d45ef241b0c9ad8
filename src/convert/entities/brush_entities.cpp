#include <algorithm>
#include <map>

#include "convert/brushes/number_text.hpp"
#include "convert/entities/triggers.hpp"
#include "convert/textures/materials.hpp"

namespace sectorkit::convert {
namespace {

/// The keys of the entity that a brush must be in; none for the world.
world::Properties detail_keys(const Shell& shell, const Brush& brush) {
  if (shell.options.format == Format::quake3 && brush.contents == Contents::slime) {
    constexpr const char* silent_and_slow = "20";
    return {{"classname", "trigger_hurt"}, {"dmg", "5"}, {"spawnflags", silent_and_slow}};
  }
  // Quake has no flags for what must not seal or block sight, so its compilers have classes.
  const bool is_solid = brush.contents == Contents::solid;
  if (!is_quake(shell.options.format) || (!is_solid && brush.contents != Contents::passable))
    return {};
  float opacity = 1;
  bool has_holes = false;
  for (const BrushFace& face : brush.faces) {
    has_holes |= face.texinfo == no_index || use_of(shell.texinfos[face.texinfo]) == Use::masked;
    if (face.texinfo != no_index) opacity = std::min(opacity, shell.texinfos[face.texinfo].opacity);
  }
  if (opacity < 1) {
    return {{"classname", is_solid ? "func_wall" : "func_illusionary"},
            {"alpha", number_text(std::round(opacity * 100.0) / 100)}};
  }
  if (!is_solid) return {{"classname", "func_detail_illusionary"}};
  return {{"classname", has_holes ? "func_detail_fence" : "func_detail"}};
}

}  // namespace

void add_brush_entities(EntityList& list, Shell& shell, const Clearance& clearance,
                        std::span<Spawn> spawns, bool has_capital_names) {
  std::vector<Entity>& entities = list.entities;
  entities.push_back({{{"classname", "worldspawn"}, {"message", shell.world.name}}});
  entities[0].brushes.reserve(shell.brushes.size());
  std::vector<std::vector<Brush>> moving(shell.world.movers.size());
  std::map<world::Properties, std::vector<Brush>> details;
  for (Brush& brush : shell.brushes) {
    if (brush.mover < moving.size()) {
      moving[brush.mover].push_back(std::move(brush));
    } else if (const world::Properties keys = detail_keys(shell, brush); !keys.empty()) {
      details[keys].push_back(std::move(brush));
    } else {
      entities[0].brushes.push_back(std::move(brush));
    }
  }
  for (auto& [keys, brushes] : details) entities.push_back({keys, std::move(brushes)});

  const auto start = std::ranges::find(spawns, "info_player_start", &Spawn::class_name);
  Wiring wiring(list, shell, start == spawns.end() ? std::nullopt : std::optional(start->origin));
  const MoveNames names = add_mover_entities(wiring, shell, std::move(moving));
  add_trigger_entities(wiring, shell, clearance, names, spawns, has_capital_names);
}

}  // namespace sectorkit::convert
