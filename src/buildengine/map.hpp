#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "sectorkit/blob.hpp"

namespace sectorkit::buildengine {

// Records keep the engine's units: y and z grow downwards, and z counts sixteenths of an x unit.

/// A floor or a ceiling.
struct Plane {
  enum Flag : std::uint16_t {
    sky = 0x1,
    sloped = 0x2,
    swap_axes = 0x4,
    double_density = 0x8,
    flip_u = 0x10,
    flip_v = 0x20,
    aligned_to_first_wall = 0x40,
    masked = 0x80,
    translucent = 0x100,
    blocking = 0x200,
    joined = 0x400,  ///< TROR: it opens into the planes of the same bunch, which `x_pan` holds.
  };

  std::int32_t z = 0;
  std::uint16_t flags = 0;
  std::int16_t tile = 0;
  std::int16_t slope = 0;  ///< 4096 is 45 degrees, descending from the sector's first wall.
  std::int8_t shade = 0;
  std::uint8_t palette = 0;
  std::uint8_t x_pan = 0;
  std::uint8_t y_pan = 0;

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  bool operator==(const Plane&) const = default;
};

/// How one of Blood's records takes part in its signals.
struct Signals {
  int sends = 0;  ///< A channel, or 0.
  int receives = 0;
  bool on_push = false;
  bool on_shot = false;
  bool on_entry = false;  ///< Of a sector. For a wall or a sprite: on touch.
  bool once = false;

  bool operator==(const Signals&) const = default;
};

/// Blood's rising and falling sectors go between two states, of which the first is "off".
struct ZMotion {
  bool starts_on = false;
  std::array<std::int32_t, 2> ceiling{};
  std::array<std::int32_t, 2> floor{};
  int travel_tenths = 0;  ///< Of a second, away from the first state.
  int wait_tenths = -1;   ///< Until it returns; negative if it stays.

  bool operator==(const ZMotion&) const = default;
};

struct Sector {
  int first_wall = 0;
  int wall_count = 0;
  Plane ceiling;
  Plane floor;
  std::int16_t lotag = 0;
  std::int16_t hitag = 0;
  Signals signals;
  ZMotion motion;

  bool operator==(const Sector&) const = default;
};

struct Wall {
  enum Flag : std::uint16_t {
    blocking = 0x1,
    bottom_swap = 0x2,
    other_anchor = 0x4,
    flip_u = 0x8,
    masked = 0x10,
    one_way = 0x20,
    translucent = 0x80,
    flip_v = 0x100,
    more_translucent = 0x200,
    rotated = 0x1000,
  };

  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int16_t next = 0;        ///< The wall that starts where this one ends.
  std::int16_t opposite = -1;   ///< The same wall in the neighbour, or -1. May be out of range.
  std::int16_t neighbour = -1;  ///< The sector behind it, or -1.
  std::uint16_t flags = 0;
  std::int16_t tile = 0;
  std::int16_t mask_tile = 0;
  std::int8_t shade = 0;
  std::uint8_t palette = 0;
  std::uint8_t x_repeat = 8;
  std::uint8_t y_repeat = 8;
  std::uint8_t x_pan = 0;
  std::uint8_t y_pan = 0;
  std::int16_t lotag = 0;
  std::int16_t hitag = 0;
  Signals signals;

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  bool operator==(const Wall&) const = default;
};

struct Sprite {
  enum Flag : std::uint16_t {
    blocking = 0x1,
    translucent = 0x2,
    flip_u = 0x4,
    flip_v = 0x8,
    one_sided = 0x40,
    centred = 0x80,
    more_translucent = 0x200,
    invisible = 0x8000,
  };
  enum class Shape { facing, wall, floor, sloped };

  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;
  std::uint16_t flags = 0;
  std::int16_t tile = 0;
  std::int8_t shade = 0;
  std::uint8_t palette = 0;
  std::uint8_t x_repeat = 64;
  std::uint8_t y_repeat = 64;
  std::int8_t x_offset = 0;  ///< A sloped sprite keeps its slope in the two offsets.
  std::int8_t y_offset = 0;
  std::int16_t sector = 0;  ///< Not checked: the games look for the right one.
  std::int16_t angle = 0;   ///< 2048 to the turn; 512 faces +y.
  std::int16_t lotag = 0;   ///< In Blood, its type.
  std::int16_t hitag = 0;
  std::int16_t data = 0;  ///< Blood's first data field, such as the number of a link or a start.
  Signals signals;

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  [[nodiscard]] Shape shape() const { return static_cast<Shape>(flags >> 4 & 3); }
  bool operator==(const Sprite&) const = default;
};

struct Start {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;  ///< Of the eyes.
  std::int16_t angle = 0;
  std::int16_t sector = -1;  ///< Not checked, like a sprite's.

  bool operator==(const Start&) const = default;
};

/// A Build or Blood map of any version, in the terms of version 7. Each sector's walls are its
/// own and form closed loops, and each wall's links are in range. They need not be returned.
struct Map {
  bool is_blood = false;
  int version = 7;
  int minor_version = 0;  ///< Blood only.
  Start start;
  std::vector<Sector> sectors;
  std::vector<Wall> walls;
  std::vector<Sprite> sprites;
  std::size_t unread_sprites = 0;  ///< Those of a version 3 map, if their size is not as expected.

  /// "Build 7", "Blood 6.03".
  [[nodiscard]] std::string format() const;
};

/// Whether the file starts as a Build or Blood map does. Quake's `.map` files do not.
[[nodiscard]] bool is_map(const Blob& file);

/// What `Map::format` will say, from the file's first bytes.
[[nodiscard]] std::string format_of(const Blob& file);

/// Reads Build's versions 3 to 9, and Blood's 6 and 7. Throws InputError, starting with `where`
/// and naming the record, for a map that breaks the promises of `Map`.
[[nodiscard]] Map read_map(const Blob& file, const std::string& where);

}  // namespace sectorkit::buildengine
