#pragma once

#include <optional>
#include <string>

#include "geometry/box.hpp"
#include "sectorkit/convert_options.hpp"
#include "world/world.hpp"

namespace sectorkit::convert {

/// How a level passes the range of the format's games.
struct RangeExcess {
  double reach = 0;  ///< From the origin, in units of the output.
  double range = 0;
  bool can_fit = true;  ///< Whether centring mends that, with `scale` if it is set.
  /// Across and up. Never below 1, at which a player only just fits the level.
  std::optional<std::array<double, 2>> scale;
};

/// The way from a world's coordinates to the output's.
class Placement {
 public:
  Placement() = default;
  Placement(const world::World& world, const Options& options);

  [[nodiscard]] world::Vec3 operator()(world::Vec3 place) const {
    return {(place.x - centre_.x) * across_, (place.y - centre_.y) * across_,
            (place.z - centre_.z) * up_};
  }
  /// Moves a brush's corner in plan, where it is nearly on a whole number of the output. A compiler
  /// would move the corner and not the planes, and then lose a face in the clipping hulls.
  [[nodiscard]] world::Vec3 settled(world::Vec3 corner) const;
  [[nodiscard]] double horizontal_scale() const { return across_; }
  /// Of the world's walls, in its own coordinates.
  [[nodiscard]] geometry::Box2 bounds() const { return {low_.x, low_.y, high_.x, high_.y}; }
  /// The mapping that gives a placed point the texel that it had.
  [[nodiscard]] world::Mapping operator()(const world::Mapping& mapping) const;

  /// Empty if the level stays within the range of the format's games.
  [[nodiscard]] std::optional<RangeExcess> excess(const Options& options) const;

 private:
  world::Vec3 low_;
  world::Vec3 high_;
  world::Vec3 centre_;
  double across_ = 1;
  double up_ = 1;
};

}  // namespace sectorkit::convert
