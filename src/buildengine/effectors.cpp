// The engine moves nothing itself. Duke Nukem 3D goes by a sector's lotag, and by the invisible
// sprites in it; Ken's test game has three doors of the same kind. Blood stores both heights.

#include "buildengine/effectors.hpp"

#include <algorithm>

#include "buildengine/painter.hpp"

namespace sectorkit::buildengine {
namespace {

using Motion = world::Wiring::Motion;
using Activation = world::Trigger::Activation;

enum DukeTile {
  effector = 1,
  activator = 2,
  touch_plate = 3,
  master_switch = 8,
  speed_setter = 10
};
enum DukeEffector { door_timer = 10, floor_mover = 31, ceiling_mover = 32 };
/// The tiles of switches that are off. The next tile is the same switch when it is on.
constexpr std::array duke_switches{130, 134, 136, 138, 140, 146,  162,  164,  166, 168,
                                   170, 712, 860, 862, 864, 1111, 1122, 1142, 1155};
constexpr double duke_frames_per_second = 30;
/// Half of the line at which a sprite is used, in units of the world.
constexpr double switch_reach = 12;

bool is_for_duke(const Map& map, std::string_view game) {
  // A map does not name its game, but only Duke's have both of these.
  const auto has = [&](int tile) {
    return std::ranges::any_of(map.sprites, [&](const Sprite& sprite) {
      return sprite.tile == tile && sprite.lotag != 0;
    });
  };
  return game == "duke" || (game == "build" && has(effector) && has(activator));
}

/// The height of the nearest neighbour's floor or ceiling beyond `z`, or else `z`.
std::int32_t next_height(const Map& map, const Sector& sector, Plane Sector::*plane, std::int32_t z,
                         bool upwards) {
  std::int32_t best = z;
  for (const Wall& wall : std::span(map.walls).subspan(sector.first_wall, sector.wall_count)) {
    if (wall.neighbour < 0) continue;
    const std::int32_t other = (map.sectors[wall.neighbour].*plane).z;
    if (other != z && (other < z) == upwards && (best == z || (other > best) == upwards))
      best = other;
  }
  return best;
}

/// What the sprites in a sector say of it.
struct Controls {
  int speed = 256;
  double wait = -1;
  bool has_activator = false;
  std::vector<const Sprite*> movers;
};

class TagReader {
 public:
  TagReader(const Map& map, bool is_duke)
      : map_(map), is_duke_(is_duke), controls_(map.sectors.size()) {
    for (const Sprite& sprite : map.sprites) {
      if (!is_duke || sprite.sector < 0 || sprite.sector >= std::ssize(controls_)) continue;
      Controls& controls = controls_[sprite.sector];
      if (sprite.tile == speed_setter) controls.speed = sprite.lotag;
      controls.has_activator |= sprite.tile == activator || sprite.tile == master_switch;
      if (sprite.tile != effector) continue;
      if (sprite.lotag == door_timer)
        controls.wait = std::max(1.0, sprite.hitag / duke_frames_per_second);
      if (sprite.lotag == floor_mover || sprite.lotag == ceiling_mover)
        controls.movers.push_back(&sprite);
    }
  }

  std::vector<Motion> read() && {
    for (std::uint32_t index = 0; index < controls_.size(); ++index) {
      for (const Sprite* sprite : controls_[index].movers) add_effector(index, *sprite);
    }
    for (std::uint32_t index = 0; index < controls_.size(); ++index) {
      add_door(index);
      if (is_duke_) add_lift(index);
    }
    return std::move(motions_);
  }

 private:
  Motion& add(std::uint32_t index, bool is_ceiling, std::int32_t z) {
    const Sector& sector = map_.sectors[index];
    const Controls& controls = controls_[index];
    // A tagged sector takes four steps in each frame.
    return motions_.emplace_back(
        Motion{.sector = index,
               .is_ceiling = is_ceiling,
               .to = height_of(z) - height_of((is_ceiling ? sector.ceiling : sector.floor).z),
               .speed = 4 * controls.speed * duke_frames_per_second / height_units,
               .wait = controls.wait,
               .works_by_hand = !controls.has_activator});
  }

  /// It starts at the sprite's height, or if that faces north, ends there.
  void add_effector(std::uint32_t index, const Sprite& sprite) {
    constexpr int north = 1536;
    Motion& motion = add(index, sprite.lotag == ceiling_mover, sprite.z);
    if (sprite.angle != north) std::swap(motion.from, motion.to);
    motion.speed /= 4;
    motion.works_by_hand = false;
  }

  /// One that is not shut stays as it is, so that no other game's tag is taken for a door's.
  void add_door(std::uint32_t index) {
    const Sector& sector = map_.sectors[index];
    const int tag = sector.lotag & 0x3fff;
    const auto is_any = [&](std::initializer_list<int> tags) {
      return std::ranges::count(tags, tag) != 0;
    };
    const bool is_kens = !is_duke_ && is_any({6, 7, 8});
    if ((!is_kens && !is_any({20, 21, 22, 26, 29})) ||
        height_of(sector.ceiling.z) - height_of(sector.floor.z) > 32)
      return;
    if (!is_any({7, 21}))
      add(index, true, next_height(map_, sector, &Sector::ceiling, sector.ceiling.z, true));
    if (!is_any({6, 20, 29}))
      add(index, false, next_height(map_, sector, &Sector::floor, sector.floor.z, false));
  }

  void add_lift(std::uint32_t index) {
    const Sector& sector = map_.sectors[index];
    const int tag = sector.lotag & 0x3fff;
    if (tag < 16 || tag > 19) return;
    const bool is_car = tag >= 18;
    std::int32_t end = next_height(map_, sector, &Sector::floor, sector.floor.z, is_car);
    if (end == sector.floor.z)
      end = next_height(map_, sector, &Sector::floor, sector.floor.z, !is_car);
    add(index, false, end).is_car = is_car;
  }

  const Map& map_;
  bool is_duke_;
  std::vector<Controls> controls_;
  std::vector<Motion> motions_;
};

std::vector<Motion> z_motions_of(const Map& map) {
  constexpr std::array moving_types{600, 602, 614, 615, 616, 617};
  std::vector<Motion> motions;
  for (std::uint32_t index = 0; index < map.sectors.size(); ++index) {
    const Sector& sector = map.sectors[index];
    if (std::ranges::count(moving_types, sector.lotag) == 0) continue;
    const ZMotion& stored = sector.motion;
    const Signals& signals = sector.signals;
    const bool is_car =
        stored.floor[0] != stored.floor[1] && stored.ceiling[0] != stored.ceiling[1] &&
        (stored.floor[0] < stored.floor[1]) == (stored.ceiling[0] < stored.ceiling[1]);
    for (const bool is_ceiling : {true, false}) {
      std::array ends = is_ceiling ? stored.ceiling : stored.floor;
      if (ends[0] == ends[1] || (is_car && is_ceiling)) continue;
      if (stored.starts_on) std::swap(ends[0], ends[1]);
      const double height = height_of((is_ceiling ? sector.ceiling : sector.floor).z);
      const double travel = std::abs(height_of(ends[1]) - height_of(ends[0]));
      motions.push_back(
          {.sector = index,
           .is_ceiling = is_ceiling,
           .from = height_of(ends[0]) - height,
           .to = height_of(ends[1]) - height,
           .speed = stored.travel_tenths == 0 ? 0 : travel * 10 / stored.travel_tenths,
           .wait = stored.wait_tenths < 0 ? -1 : stored.wait_tenths / 10.0,
           .works_by_hand = signals.on_push || signals.on_entry,
           .toggles = !signals.once,
           .is_car = is_car});
    }
  }
  return motions;
}

Signals duke_switch(int tile, int lotag) {
  const bool is_switch =
      std::ranges::any_of(duke_switches, [&](int off) { return tile == off || tile == off + 1; });
  return is_switch ? Signals{.sends = static_cast<std::uint16_t>(lotag), .on_push = true}
                   : Signals();
}

class SignalReader {
 public:
  SignalReader(const Map& map, world::Wiring& wiring) : map_(map), wiring_(wiring) {}

  void read() {
    for (std::uint32_t index = 0; index < map_.sectors.size(); ++index) {
      const Sector& sector = map_.sectors[index];
      if (sector.signals.receives != 0) wiring_.add_relay(channel(sector.signals.receives), index);
      if (sector.signals.sends != 0) wiring_.add_relay(index, channel(sector.signals.sends));
      if (sector.signals.sends != 0 && sector.signals.on_entry)
        wiring_.add_plate(channel(sector.signals.sends), index, !sector.signals.once);
      for (const Wall& wall : std::span(map_.walls).subspan(sector.first_wall, sector.wall_count)) {
        const int tile = wall.has(Wall::masked) ? wall.mask_tile : wall.tile;
        add(map_.is_blood ? wall.signals : duke_switch(tile, wall.lotag), index, place_of(wall),
            place_of(map_.walls[wall.next]));
      }
    }
    for (const Sprite& sprite : map_.sprites) {
      if (is_in_range(sprite) && sprite.sector >= 0 && sprite.sector < std::ssize(map_.sectors))
        add_sprite(sprite);
    }
  }

 private:
  [[nodiscard]] std::uint32_t channel(int number) const {
    return size32(map_.sectors) + static_cast<std::uint16_t>(number);
  }

  void add_sprite(const Sprite& sprite) {
    const world::Vec3 side = right_of(facing_of(sprite.angle)) * switch_reach;
    add(map_.is_blood ? sprite.signals : duke_switch(sprite.tile, sprite.lotag), sprite.sector,
        place_of(sprite) + side, place_of(sprite) - side);
    if (map_.is_blood || sprite.lotag == 0) return;
    if (sprite.tile == activator || sprite.tile == master_switch)
      wiring_.add_relay(channel(sprite.lotag), sprite.sector);
    if (sprite.tile == touch_plate)
      wiring_.add_plate(channel(sprite.lotag), sprite.sector, sprite.hitag != 1);
  }

  void add(const Signals& signals, std::uint32_t sector, world::Vec3 from, world::Vec3 to) {
    if (signals.sends == 0) return;
    if (signals.receives != 0) wiring_.add_relay(channel(signals.receives), channel(signals.sends));
    if (!signals.on_push && !signals.on_entry && !signals.on_shot) return;
    wiring_.add_switch(channel(signals.sends), sector, {in_plan(from), in_plan(to)},
                       signals.on_push || signals.on_entry ? Activation::use : Activation::shoot,
                       !signals.once);
  }

  const Map& map_;
  world::Wiring& wiring_;
};

}  // namespace

std::vector<Motion> motions_of(const Map& map, std::string_view game) {
  if (map.is_blood) return z_motions_of(map);
  return TagReader(map, is_for_duke(map, game)).read();
}

void add_signals(const Map& map, std::string_view game, world::Wiring& wiring) {
  if (map.is_blood || is_for_duke(map, game)) SignalReader(map, wiring).read();
}

}  // namespace sectorkit::buildengine
