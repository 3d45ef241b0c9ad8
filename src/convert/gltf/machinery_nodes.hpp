#pragma once

#include "convert/gltf/glb_file.hpp"
#include "convert/placement.hpp"

namespace sectorkit::convert {

/// Describes a world's movers and triggers, as animations and in the extras of nodes.
class MachineryNodes {
 public:
  using Json = GlbFile::Json;

  /// Adds a node for each group of triggers that do the same.
  MachineryNodes(GlbFile& file, const world::World& world, const Placement& placement);

  /// The numbers of those nodes.
  [[nodiscard]] const Json& trigger_nodes() const { return trigger_nodes_; }

  /// As in "door_3".
  [[nodiscard]] std::string mover_name(std::uint32_t mover) const;
  /// Adds an animation for each move of a mover's node, which is at `origin`, and gives it its
  /// extras.
  void animate(std::uint32_t mover, std::size_t node, world::Vec3 origin);

 private:
  [[nodiscard]] std::string animation_name(world::MoveId move) const;
  /// But for its moves.
  [[nodiscard]] Json effect_of(const world::Trigger& trigger) const;
  [[nodiscard]] double scaled(double height) const;

  GlbFile& file_;
  const world::World& world_;
  const Placement& placement_;
  Json trigger_nodes_;
  std::map<world::MoveId, std::vector<std::string>> starters_;  ///< The names of triggers' nodes.
};

/// The name of a thing's node, as in "imp.12".
[[nodiscard]] std::string thing_node_name(const world::World& world, std::size_t thing);

}  // namespace sectorkit::convert
