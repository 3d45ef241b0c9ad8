#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sectorkit::jedi {

// Records keep the engine's units, which are 8 texels long. Altitudes grow downwards.

/// On the plan, x points right and z up.
struct Vertex {
  double x = 0;
  double z = 0;

  auto operator<=>(const Vertex&) const = default;
};

struct Surface {
  int texture = -1;  ///< In `Level::textures`, or -1. May be out of range.
  double x_offset = 0;
  double y_offset = 0;

  bool operator==(const Surface&) const = default;
};

/// Its sector lies to the right on the way from `left` to `right`.
struct Wall {
  enum Flag : std::uint32_t { middle_on_adjoin = 0x1, lit_sign = 0x2, flip_u = 0x4 };
  enum WalkFlag : std::uint32_t { always_passable = 0x1, solid = 0x2, player_only = 0x4 };

  Vertex left;
  Vertex right;
  Surface middle;
  Surface top;
  Surface bottom;
  Surface sign;
  int adjoin = -1;  ///< The sector behind it, or -1. That sector need not return the link.
  int mirror = -1;  ///< The same wall among those of `adjoin`. May be out of range.
  std::uint32_t flags = 0;
  std::uint32_t walk_flags = 0;
  int light = 0;  ///< Added to the sector's.

  bool operator==(const Wall&) const = default;
};

struct Sector {
  enum Flag : std::uint32_t {
    sky = 0x1,
    door = 0x2,
    sky_over_adjoins = 0x8,
    pit = 0x80,
    pit_under_adjoins = 0x100,
    no_walls = 0x400,  ///< Its solid walls show the sky.
  };

  std::int64_t id = 0;  ///< As written. Adjoins go by position instead.
  std::string name;
  int light = 0;  ///< 31 is full.
  Surface floor;
  Surface ceiling;
  double floor_altitude = 0;
  double ceiling_altitude = 0;
  double second_altitude = 0;  ///< From the floor: the depth of a liquid, or, below 0, a platform.
  std::uint32_t flags = 0;
  std::vector<Wall> walls;  ///< In any order. They need not form loops.

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  bool operator==(const Sector&) const = default;
};

/// The geometry of a Dark Forces level.
struct Level {
  std::string palette;                ///< File names are in capitals.
  std::vector<std::string> textures;  ///< Empty where the level names none.
  std::vector<Sector> sectors;
  bool has_uncounted_sectors = false;  ///< More follow than NUMSECTORS makes the game read.

  bool operator==(const Level&) const = default;
};

/// Reads a LEV 2.1 file. Throws InputError, starting with `where` and naming the sector and the
/// line, for a level that breaks the promises above.
[[nodiscard]] Level read_level(std::string_view text, const std::string& where);

}  // namespace sectorkit::jedi
