#include "convert/gltf/scene.hpp"

#include <algorithm>

namespace sectorkit::convert {
namespace {

bool is_skipped(world::Facet::Part part, const Skip& skip) {
  return std::array{skip.floors, skip.ceilings, skip.walls, skip.masks,
                    false}[static_cast<std::size_t>(part)];
}

/// In one plane with what is drawn, even an invisible face makes holes in a ray tracer's picture.
void set_back(world::Facet& facet) {
  constexpr double depth = 1.0 / 8;
  const world::Vec3 first = facet.corners[0];
  world::Vec3 area;
  for (std::size_t i = 2; i < facet.corners.size(); ++i)
    area = area + cross(facet.corners[i - 1] - first, facet.corners[i] - first);
  for (world::Vec3& corner : facet.corners) corner = corner - normalized(area) * depth;
}

}  // namespace

Scene scene_of(const world::World& world, const world::SectorArrangement& plan, const Skip& skip) {
  Scene scene{.nodes = {{world.name}},
              .movers = std::vector<Scene::Mover>(world.movers.size()),
              .has_things = !skip.things,
              .has_sprites = !skip.sprites};
  for (world::Facet& facet : facets_in_motion(world, plan)) {
    if (is_skipped(facet.part, skip)) continue;
    (facet.mover == no_index ? scene.nodes[0].facets : scene.movers[facet.mover].facets)
        .push_back(std::move(facet));
  }
  if (skip.collision) return scene;
  for (world::Facet& facet : blocking_facets(world, plan)) {
    if (is_skipped(facet.part, skip)) continue;
    set_back(facet);
    (facet.mover == no_index ? scene.collision : scene.movers[facet.mover].collision)
        .push_back(std::move(facet));
  }
  return scene;
}

void add_sky(Scene& scene, world::World& world, const SkyBox& box) {
  double reach = 1;
  for (const MeshNode& node : scene.nodes) {
    for (const world::Facet& facet : node.facets) reach = std::max(reach, length(facet.corners[0]));
  }
  const double distance = std::ceil(4 * reach);
  // Half a texel short of the edges, where the other side of the picture would show.
  const double rate = (SkyBox::side - 1) / (2 * distance);
  for (std::size_t i = 0; i < SkyBox::faces.size(); ++i) {
    const SkyBox::Face& face = SkyBox::faces[i];
    const auto corner = [&](double x, double y) {
      return (face.ahead + face.right * x + face.up * y) * distance;
    };
    const world::Mapping mapping{face.right * rate, SkyBox::side / 2.0, face.up * -rate,
                                 SkyBox::side / 2.0};
    scene.sky.push_back({{corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)},
                         {world::Look::opaque, size32(world.textures), mapping}});
    world.textures.push_back({box.name + std::string(face.suffix), SkyBox::side, SkyBox::side,
                              [&box, i] { return box.pictures[i]; }});
  }
}

}  // namespace sectorkit::convert
