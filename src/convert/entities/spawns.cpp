// The old engines let a thing start in a wall or over a step. The Quakes leave such a monster or
// player stuck, and remove such an item. So each thing takes the nearest place where its box is
// free, along eight ways out from where it was.

#include "convert/entities/spawns.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "geometry/heading.hpp"

namespace sectorkit::convert {
namespace {

using geometry::Box2;
using world::Role;
using world::Vec3;

/// The box that a class collides by, in units of the output.
struct Hull {
  std::string_view classes;  ///< A mask.
  double radius = player_radius;
  double height = player_height;
  double origin = 24;         ///< Above its foot.
  double corner = 0;          ///< How far its origin is to the west and south of its middle.
  std::string_view stand_in;  ///< A smaller monster, for where it has no room.
};

// Quake clips anything wider than the player as the largest monster.
constexpr Hull quake_hulls[] = {
    {"monster_dog", 32, 88, 24, 0, "monster_knight"},
    {"monster_demon1", 32, 88, 24, 0, "monster_knight"},
    {"monster_ogre*", 32, 88, 24, 0, "monster_hell_knight"},
    {"monster_shalrath", 32, 88, 24, 0, "monster_hell_knight"},
    {"monster_shambler", 32, 88, 24, 0, "monster_hell_knight"},
    {"item_health", 16, 56, 0, 16},
    {"item_shells", 16, 56, 0, 16},
    {"item_spikes", 16, 56, 0, 16},
    {"item_rockets", 16, 56, 0, 16},
    {"item_cells", 16, 56, 0, 16},
    {"misc_explobox*", 16, 56, 0, 16},
    {"item_armor*", 16, 56, 0},
    {"weapon_*", 16, 56, 0},
    {"*"},
};

constexpr Hull later_hulls[] = {
    {"monster_supertank", 64, 112, 0, 0, "monster_gunner"},
    {"monster_boss2", 56, 80, 0, 0, "monster_gunner"},
    {"monster_tank*", 32, 88, 16, 0, "monster_gunner"},
    {"monster_gladiator", 32, 88, 24, 0, "monster_gunner"},
    {"monster_medic", 24, 56, 24, 0, "monster_gunner"},
    {"monster_floater", 24, 56, 24, 0, "monster_flyer"},
    {"monster_hover", 24, 56, 24, 0, "monster_flyer"},
    {"monster_chick", 16, 56, 0},
    {"misc_explobox", 16, 40, 0},
    {"item_*", 15, 30, 15},
    {"ammo_*", 15, 30, 15},
    {"key_*", 15, 30, 15},
    {"weapon_*", 15, 30, 15},
    {"*"},
};

class ThingPlacer {
 public:
  ThingPlacer(const world::World& world, const Clearance& clearance, const Options& options)
      : world_(world), clearance_(clearance), options_(options) {
    for (const world::Trigger& trigger : world.triggers) {
      if (trigger.kind != world::Trigger::Kind::teleport) continue;
      teleporters_.push_back(&trigger);
      // Only Quake can tell which way a player crosses a line, so as to let one off a pad.
      if (!is_quake(options.format)) pads_.insert(trigger.back);
    }
  }

  /// A thing that the level cannot be finished without may go further.
  Spawn place(const world::Thing& thing, const ThingCatalog::Row* row, bool is_needed) {
    Spawn spawn{row != nullptr ? row->class_name : class_of(thing.role), row};
    spawn.sector = clearance_.sector_at(
        thing.at, is_needed ? Clearance::State::most_open : Clearance::State::start);
    if (spawn.sector == no_index) {
      ++stranded_;
      return {};
    }
    const world::Sector& sector = world_.sectors[spawn.sector];
    const Vec3 foot{thing.at.x, thing.at.y, std::max(thing.at.z, sector.floor.plane.at(thing.at))};
    if (thing.role != Role::other || row != nullptr) {
      const Hull& hull = hull_of(spawn.class_name);
      if (fit(spawn, thing, foot, hull, thing.role == Role::destination ? shift : nudge))
        return spawn;
      if (!hull.stand_in.empty()) {
        spawn.class_name = hull.stand_in;
        if (fit(spawn, thing, foot, hull_of(hull.stand_in), nudge)) {
          ++replaced_;
          return spawn;
        }
      }
      if (is_needed && fit(spawn, thing, foot, hull_of(spawn.class_name), shift)) {
        ++displaced_;
        return spawn;
      }
      if (spawn.is_monster()) {
        ++cramped_;
        return {};
      }
    }
    const double ceiling = sector.ceiling.plane.at(foot);
    if (ceiling - sector.floor.plane.at(foot) < 1) {
      ++stranded_;
      return {};
    }
    const double rise = (hull_of(spawn.class_name).origin + 1) / options_.vertical_scale;
    const double headroom = std::min(rise, (ceiling - sector.floor.plane.at(foot)) / 2);
    spawn.origin = {foot.x, foot.y, std::min(foot.z + rise, ceiling - headroom)};
    return spawn;
  }

  void report(std::vector<std::string>& notices) const {
    if (stranded_ > 0)
      notices.push_back("left out " + counted(stranded_, "thing") + " outside all open space");
    if (cramped_ > 0)
      notices.push_back("left out " + counted(cramped_, "monster") + " for lack of room");
    if (displaced_ > 0)
      notices.push_back("moved " + counted(displaced_, "thing") +
                        " that the level depends on to where there is room");
    if (replaced_ > 0)
      notices.push_back("took a smaller kind for " + counted(replaced_, "monster") +
                        " that lacked room");
  }

 private:
  /// How far a thing may move.
  static constexpr int nudge = 32;
  static constexpr int shift = 96;

  struct Body {
    Box2 box;
    Interval<double> heights;
    unsigned skills = 0;
  };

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

  const Hull& hull_of(std::string_view class_name) {
    // Quake lifts whoever arrives by 27 units, and the others by up to 10.
    static constexpr Hull quake_arrival{.height = player_height + 4, .origin = 0};
    static constexpr Hull later_arrival{.height = player_height + 10};
    if (class_name == "info_teleport_destination") return quake_arrival;
    if (class_name == "misc_teleporter_dest") return later_arrival;
    auto known = hulls_.find(class_name);
    if (known == hulls_.end()) {
      const std::span<const Hull> all =
          is_quake(options_.format) ? std::span<const Hull>(quake_hulls) : later_hulls;
      const auto matches = [&](const Hull& hull) { return matches_mask(class_name, hull.classes); };
      known = hulls_.emplace(class_name, &*std::ranges::find_if(all, matches)).first;
    }
    return *known->second;
  }

  /// Whether whoever arrives in a box would be sent on at once.
  [[nodiscard]] bool is_sent_on(const Body& body, std::uint32_t sector, double angle) const {
    const Box2 touch = body.box.grown(4 / options_.horizontal_scale);
    const auto sends = [&](const world::Trigger* line) {
      const bool faces_it =
          dot(geometry::heading(angle), right_of(in_space(line->to - line->from))) < 1e-6;
      return (faces_it || !is_quake(options_.format)) &&
             passes_through(line->from, line->to, touch);
    };
    return pads_.contains(sector) || std::ranges::any_of(teleporters_, sends);
  }

  [[nodiscard]] bool is_crowded(const Body& body) const {
    // A thing's neighbours in the list are the likeliest to be so in the level.
    constexpr std::size_t most_tried = 1000;
    return std::ranges::any_of(
        std::span(monsters_).last(std::min(monsters_.size(), most_tried)), [&](const Body& other) {
          return other.box.meets(body.box) && (other.skills & body.skills) != 0 &&
                 other.heights.meets(body.heights);
        });
  }

  /// Takes the nearest place with room, and of those the nearest where nothing else is amiss.
  bool fit(Spawn& spawn, const world::Thing& thing, Vec3 foot, const Hull& hull, int farthest) {
    const double up = options_.vertical_scale;
    const double radius = (hull.radius + 0.25) / options_.horizontal_scale;

    const std::uint32_t home = spawn.sector;
    std::optional<Body> best;
    const auto is_good = [&](Vec3 place, std::uint32_t sector) {
      const Box2 box = Box2::around(place, radius);
      const auto space = clearance_.space_in(sector, box);
      if (!space || space->floor > foot.z + source_step) return false;
      const double spare = space->height() - hull.height / up;
      if (spare <= 0) return false;
      const double lift = std::min(1 / up, spare / 2);
      place.z = std::min(std::max(foot.z, space->floor) + lift, space->floor + spare - lift);
      const Body body{
          box, {place.z, place.z + hull.height / up}, thing.single_player ? thing.skills : 0};
      const bool is_amiss = thing.role == Role::destination
                                ? is_sent_on(body, sector, thing.angle)
                                : spawn.is_monster() && is_crowded(body);
      if (is_amiss && best) return false;
      const double corner = hull.corner / options_.horizontal_scale;
      best = body;
      spawn.origin = place + Vec3{-corner, -corner, hull.origin / up};
      spawn.sector = sector;
      return !is_amiss;
    };

    std::vector<Vec3> ways;
    if (!is_good(foot, home)) {
      ways = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
      const Vec3 ahead = geometry::heading(thing.angle);
      if (thing.role == Role::destination)
        std::ranges::stable_sort(ways, std::greater(),
                                 [&](Vec3 way) { return dot(normalized(way), ahead); });
    }
    for (int distance = 1; distance <= farthest && !ways.empty();
         distance += std::min(distance, 4)) {
      for (auto way = ways.begin(); way != ways.end();) {
        const Vec3 place = foot + *way * distance;
        const std::uint32_t sector = clearance_.sector_at(place, Clearance::State::most_open);
        if (sector == no_index ||
            world_.sectors[sector].floor.plane.at(place) > foot.z + source_step) {
          way = ways.erase(way);
        } else if (is_good(place, sector)) {
          ways.clear();
          break;
        } else {
          ++way;
        }
      }
    }
    if (best && spawn.is_monster()) monsters_.push_back(*best);
    spawn.has_room = best.has_value();
    return spawn.has_room;
  }

  const world::World& world_;
  const Clearance& clearance_;
  const Options& options_;
  std::vector<const world::Trigger*> teleporters_;
  std::set<std::uint32_t> pads_;  ///< The sectors where nobody may arrive.
  std::map<std::string, const Hull*, std::less<>> hulls_;
  std::vector<Body> monsters_;
  std::size_t stranded_ = 0;
  std::size_t cramped_ = 0;
  std::size_t displaced_ = 0;
  std::size_t replaced_ = 0;
};

}  // namespace

std::vector<Spawn> place_things(const world::World& world, const Clearance& clearance,
                                const Options& options, const ThingCatalog& table,
                                std::vector<std::string>& notices) {
  ThingPlacer placer(world, clearance, options);
  std::vector<Spawn> spawns;
  spawns.reserve(world.things.size());
  std::vector<bool> is_needed(world.things.size());
  for (const world::Lock& lock : world.locks) {
    for (const std::uint32_t key : lock.keys) is_needed[key] = true;
  }
  for (const world::Trigger& trigger : world.triggers) {
    for (const std::uint32_t boss : trigger.bosses) is_needed[boss] = true;
  }
  for (const world::Thing& thing : world.things) {
    const bool is_other = thing.role == Role::other;
    const ThingCatalog::Row* const row = is_other ? table.find(world.game, thing.type) : nullptr;
    const bool is_unwanted =
        is_other && (options.skip.things || (row != nullptr && row->class_name == "-"));
    spawns.push_back(is_unwanted ? Spawn{} : placer.place(thing, row, is_needed[spawns.size()]));
  }
  placer.report(notices);
  return spawns;
}

}  // namespace sectorkit::convert
