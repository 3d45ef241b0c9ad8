#include "world/world.hpp"

namespace sectorkit::world {

Mapping wall_mapping(Vec3 anchor, Vec3 direction, double u, double v, double u_rate,
                     double v_rate) {
  const Vec3 u_axis = normalized(Vec3{direction.x, direction.y, 0}) * u_rate;
  return {u_axis, u - dot(u_axis, anchor), {0, 0, -v_rate}, v + v_rate * anchor.z};
}

}  // namespace sectorkit::world
