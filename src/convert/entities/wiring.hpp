#pragma once

#include <string>

#include "convert/entities/entities.hpp"
#include "geometry/box.hpp"

namespace sectorkit::convert {

/// The box of a trigger, in the world's coordinates.
struct Volume {
  geometry::Box2 box;
  Interval<double> heights;
};

/// Adds the entities by which others set each other off. To fire a name is to use every entity that
/// has it. Quake III has only relays without a delay, and gates.
class Wiring {
 public:
  /// Entities that need no place of their own go to `spot`, which is in open space.
  Wiring(EntityList& list, Shell& shell, std::optional<Vec3> spot);

  void relay(const std::string& name, const std::string& target, double delay = 0);
  /// Takes all entities named `victim` out of the game.
  void remover(const std::string& name, const std::string& victim, double delay = 0);
  /// Fires its target when it is fired for the `count`th time, and never again.
  void counter(const std::string& name, int count, const std::string& target, double delay = 0,
               unsigned skills = 0b111);
  /// A relay that does nothing for `rest` seconds after it has fired.
  void gate(const std::string& name, const std::string& target, double rest);

  void add_point(world::Properties keys);
  void add_point(world::Properties keys, Vec3 place);
  void add_volume(world::Properties keys, const Volume& volume);
  void add_body(world::Properties keys, std::vector<Brush> brushes);

  /// The "lip" by which a door or a button of this size along its way goes so far. Both are in
  /// units of the output.
  [[nodiscard]] std::string lip_for(double size, double travel) const;

 private:
  EntityList& list_;
  Shell& shell_;
  std::optional<Vec3> spot_;
};

}  // namespace sectorkit::convert
