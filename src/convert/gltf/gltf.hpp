#pragma once

#include <vector>

#include "convert/gltf/scene.hpp"
#include "convert/placement.hpp"
#include "convert/textures/texture_files.hpp"

namespace sectorkit::convert {

struct Glb {
  std::vector<Blob> pieces;
  std::size_t triangles = 0;  ///< Of the level itself, as it is drawn.
  std::size_t things = 0;
};

/// A binary glTF of a scene, and of its world's things and machinery.
[[nodiscard]] Glb write_glb(const world::World& world, const Scene& scene,
                            const Placement& placement, Materials& materials,
                            TextureEncoder& encoder);

}  // namespace sectorkit::convert
