#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "convert/placement.hpp"
#include "convert/textures/materials.hpp"
#include "world/mesh.hpp"

namespace sectorkit::convert {

/// Facets that become one node and its mesh.
struct MeshNode {
  std::string name;
  std::vector<world::Facet> facets;
};

struct Scene {
  std::vector<MeshNode> nodes;
  std::string extras;  ///< A JSON object for the scene's "extras", or nothing.
};

/// Adds the textures that a scene shows, and returns them.
[[nodiscard]] std::vector<const Material*> add_materials(Materials& materials,
                                                         const world::World& world,
                                                         const Scene& scene);

struct Glb {
  std::vector<Blob> pieces;
  std::size_t triangles = 0;
};

/// A binary glTF of a scene and the world's things, with y up: (x, y, z) becomes (x, z, -y).
/// `pictures` has a PNG for each material's name, or is empty.
[[nodiscard]] Glb write_glb(const world::World& world, const Scene& scene,
                            const Placement& placement, Materials& materials,
                            const std::map<std::string, Blob>& pictures);

}  // namespace sectorkit::convert
