#include "convert/gltf/mesh_writer.hpp"

#include <algorithm>

namespace sectorkit::convert {
namespace {

using Json = GlbFile::Json;
using world::Facet;
using world::Vec3;

/// The games dim colours as they are shown, while glTF multiplies linear ones.
std::uint16_t linear_light(float light) {
  return static_cast<std::uint16_t>(
      std::lround(std::pow(std::clamp(light * 1.0, 0.0, 1.0), 2.2) * 65535));
}

}  // namespace

struct MeshWriter::Vertices {
  std::vector<std::array<float, 3>> places;
  std::vector<std::array<float, 2>> texels;
  std::vector<std::array<std::uint16_t, 4>> colours;
  std::vector<std::uint32_t> indices;
};

bool MeshWriter::add_corners(Vertices& vertices, const Facet& facet, Vec3 origin) const {
  const auto triangles = triangles_of(facet);
  if (triangles.empty()) return false;
  for (const auto& triangle : triangles) {
    for (const std::uint32_t corner : triangle)
      vertices.indices.push_back(size32(vertices.places) + corner);
  }
  for (const Vec3 corner : facet.corners)
    vertices.places.push_back(y_up(placement_(corner) - origin));
  return true;
}

Json MeshWriter::primitive_of(Vertices vertices, std::size_t material) {
  Json primitive;
  Json& attributes = primitive["attributes"];
  attributes["POSITION"] = file_.add_places(std::move(vertices.places), GlbFile::vertices);
  if (!vertices.texels.empty()) {
    attributes["TEXCOORD_0"] = file_.add_texels(std::move(vertices.texels));
    attributes["COLOR_0"] = file_.add_colours(std::move(vertices.colours));
  }
  primitive["indices"] = file_.add_indices(std::move(vertices.indices));
  primitive["material"] = material;
  return primitive;
}

std::optional<std::size_t> MeshWriter::add(const std::string& name, std::span<const Facet> facets,
                                           Vec3 origin, bool is_two_sided) {
  std::map<Paint, Vertices> groups;
  for (const Facet& facet : facets) {
    const world::Surface& surface = facet.surface;
    const bool is_clear = facet.part == Facet::Part::mask || facet.part == Facet::Part::solid;
    Vertices& vertices =
        groups[{surface.texture, is_clear ? use_of(surface) : Use::opaque,
                is_clear ? std::clamp(surface.opacity, 0.0F, 1.0F) : 1.0F, is_two_sided}];
    if (!add_corners(vertices, facet, origin)) continue;
    const world::Texture& texture = world_.textures[surface.texture];
    // Whole repeats are taken off, which keeps the floats precise.
    const double left = std::floor(surface.mapping.u(facet.corners[0]) / texture.width);
    const double top = std::floor(surface.mapping.v(facet.corners[0]) / texture.height);
    const std::uint16_t light = linear_light(surface.light);
    for (const Vec3 corner : facet.corners) {
      vertices.texels.push_back(
          {static_cast<float>(surface.mapping.u(corner) / texture.width - left),
           static_cast<float>(surface.mapping.v(corner) / texture.height - top)});
      vertices.colours.push_back({light, light, light, 65535});
    }
  }
  Json primitives;
  for (auto& [paint, vertices] : groups) {
    triangles_ += vertices.indices.size() / 3;
    if (!vertices.indices.empty())
      primitives.push_back(primitive_of(std::move(vertices), material_of(paint)));
  }
  if (primitives.empty()) return std::nullopt;
  return file_.add("meshes", {{"name", name}, {"primitives", std::move(primitives)}});
}

std::optional<std::size_t> MeshWriter::add_invisible(const std::string& name,
                                                     std::span<const Facet> facets, Vec3 origin) {
  Vertices vertices;
  for (const Facet& facet : facets) add_corners(vertices, facet, origin);
  if (vertices.indices.empty()) return std::nullopt;
  if (!invisible_) {
    invisible_ =
        file_.add("materials", {{"name", "invisible"},
                                {"alphaMode", "MASK"},
                                {"pbrMetallicRoughness", {{"baseColorFactor", {1, 1, 1, 0}}}}});
  }
  return file_.add("meshes",
                   {{"name", name},
                    {"primitives", Json::array({primitive_of(std::move(vertices), *invisible_)})}});
}

std::size_t MeshWriter::material_of(const Paint& paint) {
  const auto [entry, is_new] = paints_.try_emplace(paint);
  if (!is_new) return entry->second;
  const auto [number, use, opacity, is_two_sided] = paint;
  const world::Texture& texture = world_.textures[number];
  const Material& ours = materials_.add(texture, use);
  Json material = {
      {"name", ours.name},
      {"pbrMetallicRoughness", {{"metallicFactor", 0}, {"baseColorFactor", {1, 1, 1, opacity}}}},
      {"alphaMode", opacity < 1          ? "BLEND"
                    : use == Use::masked ? "MASK"
                                         : "OPAQUE"}};
  if (is_two_sided) material["doubleSided"] = true;
  if (texture.scroll != world::Vec2())
    material["extras"]["scroll"] = {texture.scroll.x / texture.width,
                                    texture.scroll.y / texture.height};
  // The light is in the vertices already.
  material["extensions"]["KHR_materials_unlit"] = Json::object();
  file_.root()["extensionsUsed"][0] = "KHR_materials_unlit";
  entry->second = file_.add("materials", std::move(material));
  painted_.emplace_back(entry->second, &ours);
  return entry->second;
}

void MeshWriter::embed_pictures(TextureEncoder& encoder) {
  // OpenGL's numbers.
  constexpr int nearest = 9728;
  constexpr int nearest_mipmap_linear = 9986;
  std::vector<const Material*> shown;
  shown.reserve(painted_.size());
  for (const auto& [number, material] : painted_) shown.push_back(material);
  std::map<std::string, std::size_t> textures;
  for (const auto& [name, png] : encoder.encode(shown)) {
    file_.root()["samplers"][0] = {{"magFilter", nearest}, {"minFilter", nearest_mipmap_linear}};
    const std::size_t image = file_.add(
        "images", {{"name", name}, {"mimeType", "image/png"}, {"bufferView", file_.add_view(png)}});
    textures[name] = file_.add("textures", {{"sampler", 0}, {"source", image}});
  }
  if (textures.empty()) return;
  for (const auto& [number, material] : painted_)
    file_.root()["materials"][number]["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
        textures.at(material->name);
}

}  // namespace sectorkit::convert
