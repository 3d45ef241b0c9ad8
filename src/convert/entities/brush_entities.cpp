#include <algorithm>
#include <map>
#include <set>

#include "convert/brushes/number_text.hpp"
#include "convert/entities/entities.hpp"
#include "convert/textures/materials.hpp"
#include "world/shapes.hpp"

namespace sectorkit::convert {
namespace {

using world::Mover;
using world::Trigger;

/// A trigger on a switch must reach out of its wall, to where a player can be.
constexpr double trigger_thickness = 8;

class BrushEntityBuilder {
 public:
  BrushEntityBuilder(EntityList& list, Shell& shell)
      : entities_(list.entities),
        shell_(shell),
        placement_(shell.placement),
        world_(shell.world),
        format_(shell.options.format),
        is_quake_(is_quake(format_)) {}

  void build() {
    entities_.push_back({{{"classname", "worldspawn"}, {"message", world_.name}}});
    entities_[0].brushes.reserve(shell_.brushes.size());
    std::vector<std::vector<Brush>> moving(world_.movers.size());
    std::map<world::Properties, std::vector<Brush>> details;
    for (Brush& brush : shell_.brushes) {
      if (brush.mover < moving.size()) {
        moving[brush.mover].push_back(std::move(brush));
      } else if (const world::Properties keys = detail_keys(brush); !keys.empty()) {
        details[keys].push_back(std::move(brush));
      } else {
        entities_[0].brushes.push_back(std::move(brush));
      }
    }
    for (auto& [keys, brushes] : details) entities_.push_back({keys, std::move(brushes)});
    name_movers();
    for (std::size_t i = 0; i < moving.size(); ++i) {
      if (moving[i].empty()) {
        names_[i].clear();
      } else {
        add_mover(i, std::move(moving[i]));
      }
    }
    for (const Trigger& trigger : world_.triggers) add_trigger(trigger);
  }

 private:
  /// Quake has no flags for what must not seal or block sight, so its compilers have classes.
  [[nodiscard]] world::Properties detail_keys(const Brush& brush) const {
    const bool is_solid = brush.contents == Contents::solid;
    if (!is_quake_ || (!is_solid && brush.contents != Contents::passable)) return {};
    float opacity = 1;
    bool has_holes = false;
    for (const BrushFace& face : brush.faces) {
      has_holes |= face.texinfo == no_index || use_of(shell_.texinfos[face.texinfo]) == Use::masked;
      if (face.texinfo != no_index)
        opacity = std::min(opacity, shell_.texinfos[face.texinfo].opacity);
    }
    if (opacity < 1) {
      return {{"classname", is_solid ? "func_wall" : "func_illusionary"},
              {"alpha", number_text(std::round(opacity * 100.0) / 100)}};
    }
    if (!is_solid) return {{"classname", "func_detail_illusionary"}};
    return {{"classname", has_holes ? "func_detail_fence" : "func_detail"}};
  }

  /// An entity has one name, so movers share one where the same triggers start them.
  void name_movers() {
    std::vector<std::vector<std::size_t>> triggers(world_.movers.size());
    for (std::size_t i = 0; i < world_.triggers.size(); ++i) {
      for (const std::uint32_t mover : world_.triggers[i].movers) {
        if (mover < triggers.size()) triggers[mover].push_back(i);
      }
    }
    std::map<std::vector<std::size_t>, std::size_t> groups;
    names_.resize(triggers.size());
    for (std::size_t i = 0; i < triggers.size(); ++i) {
      if (triggers[i].empty() || is_platform(world_.movers[i])) continue;
      names_[i] = "mover" + std::to_string(groups.try_emplace(triggers[i], i).first->second);
    }
  }

  /// A platform is built at its upper end, and waits at its lower one.
  static bool is_platform(const Mover& mover) {
    return mover.kind == Mover::Kind::lift && mover.travel < 0;
  }

  void add_mover(std::size_t index, std::vector<Brush> brushes) {
    const Mover& mover = world_.movers[index];
    const double scale = shell_.options.vertical_scale;
    const double distance = std::abs(mover.travel) * scale;
    world::Properties keys;
    if (is_platform(mover)) {
      keys = {{"classname", "func_plat"}, {"height", number_text(distance)}};
    } else {
      const double size = std::ranges::max(brushes, {}, &Brush::top).top -
                          std::ranges::min(brushes, {}, &Brush::bottom).bottom;
      // A door goes by its own size less its lip, and takes a lip of 0 for 8.
      const double lip = size * scale - distance;
      keys = {{"classname", "func_door"},
              {"angle", mover.travel > 0 ? "-1" : "-2"},
              {"lip", number_text(std::abs(lip) < 0.01 ? 0.01 : lip)},
              {"wait", number_text(mover.wait)}};
      if (!names_[index].empty()) keys.emplace_back("targetname", names_[index]);
      // Quake would otherwise join doors that touch.
      if (is_quake_) keys.emplace_back("spawnflags", "4");
    }
    keys.emplace_back("speed", number_text(std::round(std::max(1.0, mover.speed * scale))));
    if (is_quake_) keys.emplace_back("sounds", "1");
    entities_.push_back({std::move(keys), std::move(brushes)});
  }

  void add_trigger(const Trigger& trigger) {
    if (trigger.kind == Trigger::Kind::teleport) {
      add_volume(trigger, {{"classname", "trigger_teleport"},
                           {"target", destination_name(trigger.destination)}});
    } else if (trigger.kind == Trigger::Kind::exit) {
      add_exit(trigger);
    } else {
      std::set<std::string> targets;
      for (const std::uint32_t mover : trigger.movers) {
        if (mover < names_.size() && !names_[mover].empty()) targets.insert(names_[mover]);
      }
      for (const std::string& target : targets) {
        add_volume(trigger, {{"classname", "trigger_multiple"},
                             {"target", target},
                             {"wait", trigger.repeats ? "1" : "-1"}});
      }
    }
  }

  void add_exit(const Trigger& trigger) {
    const std::string map = safe_name(trigger.next_level, 32);
    if (is_quake_) add_volume(trigger, {{"classname", "trigger_changelevel"}, {"map", map}});
    if (format_ != Format::quake2) return;
    const std::string name = "exit" + std::to_string(entities_.size());
    add_volume(trigger, {{"classname", "trigger_once"}, {"target", name}});
    // On the line, which is in a room or in its wall.
    const Vec3 place = (in_space(trigger.from) + in_space(trigger.to)) * 0.5;
    entities_.push_back(
        {{{"classname", "target_changelevel"},
          {"targetname", name},
          {"map", map},
          {"origin", place_text(placement_(Vec3{place.x, place.y, trigger.bottom}))}}});
  }

  void add_volume(const Trigger& trigger, world::Properties keys) {
    Entity entity{std::move(keys)};
    add_solid(entity.brushes,
              world::panel(in_space(trigger.from), in_space(trigger.to),
                           trigger_thickness / shell_.options.horizontal_scale, {trigger.bottom},
                           {trigger.top}),
              shell_.texinfos);
    if (entity.brushes.empty()) return;
    entity.brushes[0].contents = Contents::trigger;
    entities_.push_back(std::move(entity));
  }

  std::vector<Entity>& entities_;
  Shell& shell_;
  const Placement& placement_;
  const world::World& world_;
  Format format_;
  bool is_quake_;
  std::vector<std::string> names_;  ///< Per mover; empty if nothing triggers it.
};

}  // namespace

void add_brush_entities(EntityList& list, Shell& shell) { BrushEntityBuilder(list, shell).build(); }

}  // namespace sectorkit::convert
