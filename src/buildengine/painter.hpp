#pragma once

#include <map>

#include "buildengine/art.hpp"
#include "buildengine/map.hpp"
#include "geometry/heading.hpp"
#include "world/world.hpp"

namespace sectorkit::buildengine {

/// Map units in one unit of the world, which is a texel at the usual scale.
inline constexpr double plan_units = 16;
inline constexpr double height_units = 256;
/// The slope that is 45 degrees.
inline constexpr double unit_slope = 4096;

/// Far beyond the largest grid of any editor, and within what `geometry` does exactly.
inline constexpr std::int64_t max_map_coordinate = 1 << 24;

template <class Record>
[[nodiscard]] bool is_in_range(const Record& record) {
  return std::abs(std::int64_t{record.x}) <= max_map_coordinate &&
         std::abs(std::int64_t{record.y}) <= max_map_coordinate;
}

[[nodiscard]] inline double height_of(std::int32_t z) { return (0.0 - z) / height_units; }

template <class Record>
[[nodiscard]] world::Vec3 place_of(const Record& record, std::int32_t z = 0) {
  return {record.x / plan_units, (0.0 - record.y) / plan_units, height_of(z)};
}

[[nodiscard]] inline double degrees_of(int angle) { return (-angle & 2047) * 360.0 / 2048; }

[[nodiscard]] inline world::Vec3 facing_of(int angle) {
  return geometry::heading(degrees_of(angle));
}

/// Makes a map's surfaces, and adds each tile to the world's textures when it is first used.
class Painter {
 public:
  Painter(const Map& map, const Art& art, world::World& world)
      : art_(art), world_(world), shades_(map.is_blood ? 64 : 32) {}

  [[nodiscard]] Tile tile(int number) const { return art_.tile(number); }
  [[nodiscard]] float light(int shade) const;
  [[nodiscard]] world::Surface surface(world::Look look, int tile, int shade,
                                       const world::Mapping& mapping);

 private:
  const Art& art_;
  world::World& world_;
  float shades_;  ///< The shade that is black.
  std::map<int, std::uint32_t> textures_;
};

/// The engine mixes in two thirds of a translucent picture or, the other way round, one third.
[[nodiscard]] constexpr float opacity_of(bool translucent, bool reversed) {
  return !translucent ? 1 : reversed ? 1.F / 3 : 2.F / 3;
}

/// For what is drawn, or blocks, or both.
[[nodiscard]] constexpr world::SolidKind kind_of(bool is_drawn, bool blocks) {
  using enum world::SolidKind;
  return !is_drawn ? clip : blocks ? solid : passable;
}

}  // namespace sectorkit::buildengine
