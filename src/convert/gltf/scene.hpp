#pragma once

#include <optional>
#include <string>
#include <vector>

#include "convert/textures/sky_boxes.hpp"
#include "regions/regions.hpp"
#include "sectorkit/convert_options.hpp"
#include "world/mesh.hpp"

namespace sectorkit::convert {

/// Facets that become one node and its mesh.
struct MeshNode {
  std::string name;
  std::vector<world::Facet> facets;
};

/// A world's facets, sorted into the nodes of a model.
struct Scene {
  struct Mover {
    std::vector<world::Facet> facets;
    std::vector<world::Facet> collision;
    std::optional<regions::Mask> regions;  ///< Those that it is in, if it is all on a grid.
  };

  std::vector<MeshNode> nodes;  ///< What stands still.
  std::vector<world::Facet> collision;
  std::vector<Mover> movers;  ///< As in the world.
  std::vector<world::Facet> sky;
  bool has_things = true;  ///< Besides starts and destinations.
  bool has_sprites = true;
  std::string extras;  ///< A JSON object for the scene's "extras", or nothing.
};

/// Has one node that stands still, and no sky.
[[nodiscard]] Scene scene_of(const world::World& world, const world::SectorArrangement& plan,
                             const Skip& skip);

/// Puts a box around the scene, far outside it, and adds the box's pictures to the world.
void add_sky(Scene& scene, world::World& world, const SkyBox& box);

}  // namespace sectorkit::convert
