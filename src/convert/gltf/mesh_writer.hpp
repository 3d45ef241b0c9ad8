#pragma once

#include <map>
#include <optional>
#include <span>

#include "convert/gltf/glb_file.hpp"
#include "convert/placement.hpp"
#include "convert/textures/texture_files.hpp"
#include "world/mesh.hpp"

namespace sectorkit::convert {

/// Adds meshes to a file, with their materials and pictures.
class MeshWriter {
 public:
  MeshWriter(GlbFile& file, const world::World& world, const Placement& placement,
             Materials& materials)
      : file_(file), world_(world), placement_(placement), materials_(materials) {}

  // These return the mesh's number, unless it has no triangles. `origin` is its node's place.

  std::optional<std::size_t> add(const std::string& name, std::span<const world::Facet> facets,
                                 world::Vec3 origin, bool is_two_sided = false);
  /// One that no viewer draws.
  std::optional<std::size_t> add_invisible(const std::string& name,
                                           std::span<const world::Facet> facets,
                                           world::Vec3 origin);

  /// Gives the materials their pictures. Once, after the last mesh.
  void embed_pictures(TextureEncoder& encoder);

  /// Those that can be seen.
  [[nodiscard]] std::size_t triangles() const { return triangles_; }

 private:
  /// What sets one of glTF's materials apart: the texture, its use, its opacity, and whether it has
  /// two sides.
  using Paint = std::tuple<std::uint32_t, Use, float, bool>;
  struct Vertices;

  bool add_corners(Vertices& vertices, const world::Facet& facet, world::Vec3 origin) const;
  [[nodiscard]] GlbFile::Json primitive_of(Vertices vertices, std::size_t material);
  [[nodiscard]] std::size_t material_of(const Paint& paint);

  GlbFile& file_;
  const world::World& world_;
  const Placement& placement_;
  Materials& materials_;
  std::map<Paint, std::size_t> paints_;
  std::vector<std::pair<std::size_t, const Material*>> painted_;  ///< glTF's materials, and ours.
  std::optional<std::size_t> invisible_;
  std::size_t triangles_ = 0;
};

}  // namespace sectorkit::convert
