#include "world/world.hpp"

namespace sectorkit::world {

Mapping wall_mapping(Vec3 anchor, Vec3 direction, double u, double v, double u_rate,
                     double v_rate) {
  const Vec3 u_axis = normalized(Vec3{direction.x, direction.y, 0}) * u_rate;
  return {u_axis, u - dot(u_axis, anchor), {0, 0, -v_rate}, v + v_rate * anchor.z};
}

void World::note_actions(const std::string& change,
                         const std::function<bool(Action&)>& is_changed) {
  std::vector<bool> answers(actions.size());
  for (std::size_t i = 0; i < actions.size(); ++i) answers[i] = is_changed(actions[i]);
  for (const Trigger& trigger : triggers) {
    if (trigger.action != no_index && answers[trigger.action]) changes.note(change, trigger);
  }
}

}  // namespace sectorkit::world
