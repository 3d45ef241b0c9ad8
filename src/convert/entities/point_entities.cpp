#include <algorithm>
#include <optional>

#include "base/interval.hpp"
#include "base/text.hpp"
#include "convert/brushes/number_text.hpp"
#include "convert/entities/entities.hpp"
#include "world/sector_finder.hpp"

namespace sectorkit::convert {
namespace {

using world::Role;

/// In the output's units: a player's origin is 24 above the feet, which must be clear of the floor.
constexpr double origin_height = 25;
constexpr double player_radius = 16;

constexpr std::size_t usual_key_count = 5;

class PointEntityBuilder {
 public:
  PointEntityBuilder(EntityList& list, const Shell& shell)
      : list_(list),
        world_(shell.world),
        options_(shell.options),
        placement_(shell.placement),
        finder_(world_) {}

  void add_things(const ThingCatalog& table) {
    std::size_t stranded = 0;
    for (std::size_t index = 0; index < world_.things.size(); ++index) {
      const world::Thing& thing = world_.things[index];
      if (thing.role == Role::other && options_.skip.things) continue;
      const ThingCatalog::Row* const row = table.find(world_.game, thing.type);
      if (thing.role == Role::other && row != nullptr && row->class_name == "-") continue;
      if (const std::optional<Vec3> origin = origin_of(thing)) {
        add_thing(index, *origin, row);
      } else {
        ++stranded;
      }
    }
    if (stranded > 0) {
      list_.notices.push_back("left out " + counted(stranded, "thing") + " outside all open space");
    }
  }

 private:
  /// The floor and the ceiling at a place in plan, of the sector nearest to it in height.
  [[nodiscard]] std::optional<Interval<double>> space_at(Vec3 place) const {
    std::optional<Interval<double>> best;
    const auto distance = [&](Interval<double> space) {
      return std::max({0.0, space.least - place.z, place.z + 1 - space.most});
    };
    for (const std::uint32_t index : finder_.at(in_plan(place))) {
      const world::Sector& sector = world_.sectors[index];
      const Interval<double> space{sector.floor.plane.at(place), sector.ceiling.plane.at(place)};
      if (space.most - space.least >= 1 && (!best || distance(space) < distance(*best)))
        best = space;
    }
    return best;
  }

  /// Whether a player's box is clear of walls and steps, as far as its corners tell.
  [[nodiscard]] bool has_elbow_room(Vec3 foot) const {
    const double radius = (player_radius + 0.25) / options_.horizontal_scale;
    return std::ranges::all_of(
        std::array<Vec3, 5>{{{}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}}, [&](Vec3 way) {
          const auto space = space_at(foot + way * radius);
          return space && space->least <= foot.z + 0.5 && space->most > foot.z + origin_height;
        });
  }

  [[nodiscard]] std::optional<Vec3> origin_of(const world::Thing& thing) const {
    Vec3 foot = thing.at;
    const auto space = space_at(foot);
    if (!space) return std::nullopt;
    foot.z = std::max(foot.z, space->least);
    const double height = origin_height / options_.vertical_scale;
    // The old engines let a player start in a wall or over a step; the Quakes leave such a player
    // stuck.
    if (thing.role != Role::other) {
      for (const double step : {0, 2, 8, 16}) {
        for (const Vec3 way : std::array<Vec3, 9>{{{1, 0},
                                                   {-1, 0},
                                                   {0, 1},
                                                   {0, -1},
                                                   {1, 1},
                                                   {1, -1},
                                                   {-1, 1},
                                                   {-1, -1},
                                                   {0, 0, 1.5}}}) {
          if (has_elbow_room(foot + way * step)) return foot + way * step + Vec3{0, 0, height};
        }
      }
    }
    const double headroom = std::min(height, (space->most - space->least) / 2);
    return Vec3{foot.x, foot.y, std::min(foot.z + height, space->most - headroom)};
  }

  [[nodiscard]] std::string class_of(Role role) const {
    const Format format = options_.format;
    if (role == Role::player_start) return "info_player_start";
    if (role == Role::destination) {
      return is_quake(format) ? "info_teleport_destination" : "misc_teleporter_dest";
    }
    if (role == Role::other) return "info_null";
    return role == Role::coop_start && format != Format::quake3 ? "info_player_coop"
                                                                : "info_player_deathmatch";
  }

  void add_thing(std::size_t index, Vec3 origin, const ThingCatalog::Row* row) {
    const world::Thing& thing = world_.things[index];
    if (thing.role != Role::other) row = nullptr;
    world::Properties keys;
    keys.reserve(usual_key_count);
    keys.emplace_back("classname", row != nullptr ? row->class_name : class_of(thing.role));
    // Quake lifts whoever arrives by as much as an origin is above the floor.
    if (keys[0].second == "info_teleport_destination") {
      const auto space = space_at(origin);
      if (space) origin.z = std::max(origin.z - 24 / options_.vertical_scale, space->least + 0.5);
    }
    keys.emplace_back("origin", place_text(placement_(origin)));
    keys.emplace_back("angle", number_text(std::round(thing.angle)));
    if (thing.role == Role::destination) keys.emplace_back("targetname", destination_name(index));
    if (thing.role == Role::other) keys.emplace_back("_thing", name_of(thing, world_.game));
    const auto set = [&](const std::string& key, const std::string& value) {
      const auto old = std::ranges::find(keys, key, &world::Properties::value_type::first);
      if (old == keys.end()) keys.emplace_back(key, value);
    };
    if (row != nullptr) {
      // Spawn flags from 256 up keep an entity out of each skill, and so out of single play.
      int flags = options_.format == Format::quake3
                      ? 0
                      : static_cast<int>(thing.single_player ? ~thing.skills & 7 : 7) << 8;
      for (const auto& [key, value] : row->properties) {
        if (key == "spawnflags") flags |= static_cast<int>(std::strtol(value.c_str(), nullptr, 10));
      }
      if (flags != 0) set("spawnflags", std::to_string(flags));
      for (const auto& [key, value] : row->properties) set(key, value);
    }
    for (const auto& [key, value] : thing.properties) set(key, value);
    list_.entities.push_back({std::move(keys)});
  }

  EntityList& list_;
  const world::World& world_;
  const Options& options_;
  const Placement& placement_;
  world::SectorFinder finder_;
};

}  // namespace

void add_point_entities(EntityList& list, const Shell& shell, const ThingCatalog& table) {
  PointEntityBuilder(list, shell).add_things(table);
}

}  // namespace sectorkit::convert
