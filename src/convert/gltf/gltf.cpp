#include "convert/gltf/gltf.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/byte_writer.hpp"
#include "convert/entities/thing_catalog.hpp"
#include "geometry/heading.hpp"

namespace sectorkit::convert {
namespace {

using Json = nlohmann::json;
using world::Facet;
using world::Vec3;

// OpenGL's numbers, as glTF uses them.
constexpr int unsigned_short = 5123;
constexpr int unsigned_int = 5125;
constexpr int single_float = 5126;
constexpr int vertex_buffer = 34962;
constexpr int index_buffer = 34963;
constexpr int nearest = 9728;
constexpr int nearest_mipmap_linear = 9986;

/// What sets one of glTF's materials apart: the texture, its use and its opacity.
using Paint = std::tuple<std::uint32_t, Use, float>;

Paint paint_of(const Facet& facet) {
  const bool is_clear = facet.part == Facet::Part::mask || facet.part == Facet::Part::solid;
  return {facet.surface.texture, is_clear ? use_of(facet.surface) : Use::opaque,
          is_clear ? std::clamp(facet.surface.opacity, 0.0F, 1.0F) : 1.0F};
}

std::array<float, 3> y_up(Vec3 place) {
  return {static_cast<float>(place.x), static_cast<float>(place.z),
          static_cast<float>(0 - place.y)};
}

/// The games dim colours as they are shown, while glTF multiplies linear ones.
std::uint16_t linear_light(float light) {
  return static_cast<std::uint16_t>(
      std::lround(std::pow(std::clamp(light * 1.0, 0.0, 1.0), 2.2) * 65535));
}

class GlbWriter {
 public:
  GlbWriter(const world::World& world, const Placement& placement, Materials& materials,
            const std::map<std::string, Blob>& pictures)
      : world_(world), placement_(placement), materials_(materials), pictures_(pictures) {
    root_["asset"] = {{"version", "2.0"}, {"generator", "sectorkit"}};
  }

  Glb write(const Scene& scene) && {
    Json top = {{"name", world_.name}};
    for (const MeshNode& node : scene.nodes) top["nodes"].push_back(add_node(node));
    Json things = {{"name", "things"}};
    for (std::size_t i = 0; i < world_.things.size(); ++i)
      things["children"].push_back(add_thing(i));
    top["nodes"].push_back(add("nodes", std::move(things)));
    if (!scene.extras.empty()) top["extras"] = Json::parse(scene.extras);
    root_["scene"] = add("scenes", std::move(top));
    if (buffer_size_ > 0) add("buffers", {{"byteLength", buffer_size_}});

    std::string text = root_.dump(-1, ' ', false, Json::error_handler_t::replace);
    text.append(-text.size() % 4, ' ');
    const std::int64_t data_size = buffer_size_ > 0 ? 8 + buffer_size_ : 0;
    ByteWriter head;
    head.text("glTF").u32le(2).u32le(20 + std::ssize(text) + data_size);
    head.u32le(std::ssize(text)).text("JSON").text(text);
    if (buffer_size_ > 0) head.u32le(buffer_size_).name("BIN", 4);
    result_.pieces.insert(result_.pieces.begin(), head.finish());
    return std::move(result_);
  }

 private:
  std::size_t add(const char* list, Json item) {
    root_[list].push_back(std::move(item));
    return root_[list].size() - 1;
  }

  std::size_t add_view(const Blob& data, int target = 0) {
    Json view = {{"buffer", 0}, {"byteOffset", buffer_size_}, {"byteLength", data.size()}};
    if (target != 0) view["target"] = target;
    const std::size_t padding = -data.size() % 4;
    result_.pieces.push_back(data);
    if (padding > 0) result_.pieces.push_back(Blob::own(std::string(padding, '\0')));
    buffer_size_ += static_cast<std::int64_t>(data.size() + padding);
    return add("bufferViews", std::move(view));
  }

  template <class T>
  std::size_t add_accessor(std::vector<T> values, const char* type, int component,
                           Json more = Json::object()) {
    more["type"] = type;
    more["componentType"] = component;
    more["count"] = values.size();
    more["bufferView"] = add_view(Blob::own(std::move(values)),
                                  component == unsigned_int ? index_buffer : vertex_buffer);
    return add("accessors", std::move(more));
  }

  std::size_t add_node(const MeshNode& node) {
    std::map<Paint, std::vector<const Facet*>> groups;
    for (const Facet& facet : node.facets) groups[paint_of(facet)].push_back(&facet);
    Json primitives;
    for (const auto& [paint, facets] : groups) add_primitive(primitives, paint, facets);
    Json result = {{"name", node.name}};
    if (!primitives.empty()) {
      result["mesh"] = add("meshes", {{"name", node.name}, {"primitives", std::move(primitives)}});
    }
    return add("nodes", std::move(result));
  }

  void add_primitive(Json& primitives, const Paint& paint, std::span<const Facet* const> facets) {
    const world::Texture& texture = world_.textures[std::get<0>(paint)];
    std::vector<std::array<float, 3>> places;
    std::vector<std::array<float, 2>> texels;
    std::vector<std::array<std::uint16_t, 4>> colours;
    std::vector<std::uint32_t> indices;
    for (const Facet* facet : facets) {
      const auto triangles = triangles_of(*facet);
      if (triangles.empty()) continue;
      for (const auto& triangle : triangles) {
        for (const std::uint32_t corner : triangle) indices.push_back(size32(places) + corner);
      }
      const world::Mapping& mapping = facet->surface.mapping;
      // Whole repeats are taken off, which keeps the floats precise.
      const double left = std::floor(mapping.u(facet->corners[0]) / texture.width);
      const double top = std::floor(mapping.v(facet->corners[0]) / texture.height);
      const std::uint16_t light = linear_light(facet->surface.light);
      for (const Vec3 corner : facet->corners) {
        places.push_back(y_up(placement_(corner)));
        texels.push_back({static_cast<float>(mapping.u(corner) / texture.width - left),
                          static_cast<float>(mapping.v(corner) / texture.height - top)});
        colours.push_back({light, light, light, 65535});
      }
    }
    if (indices.empty()) return;
    result_.triangles += indices.size() / 3;
    std::array low = places[0];
    std::array high = low;
    for (const auto& place : places) {
      for (std::size_t i = 0; i < 3; ++i) {
        low[i] = std::min(low[i], place[i]);
        high[i] = std::max(high[i], place[i]);
      }
    }
    Json primitive;
    Json& attributes = primitive["attributes"];
    attributes["POSITION"] =
        add_accessor(std::move(places), "VEC3", single_float, {{"min", low}, {"max", high}});
    attributes["TEXCOORD_0"] = add_accessor(std::move(texels), "VEC2", single_float);
    attributes["COLOR_0"] =
        add_accessor(std::move(colours), "VEC4", unsigned_short, {{"normalized", true}});
    primitive["indices"] = add_accessor(std::move(indices), "SCALAR", unsigned_int);
    primitive["material"] = material_of(paint);
    primitives.push_back(std::move(primitive));
  }

  std::size_t material_of(const Paint& paint) {
    const auto [entry, is_new] = paints_.try_emplace(paint);
    if (!is_new) return entry->second;
    const auto [texture, use, opacity] = paint;
    const std::string& name = materials_.add(world_.textures[texture], use).name;
    Json colour = {{"metallicFactor", 0}, {"baseColorFactor", {1, 1, 1, opacity}}};
    if (pictures_.contains(name)) colour["baseColorTexture"]["index"] = texture_of(name);
    Json material = {{"name", name},
                     {"pbrMetallicRoughness", std::move(colour)},
                     {"alphaMode", opacity < 1          ? "BLEND"
                                   : use == Use::masked ? "MASK"
                                                        : "OPAQUE"}};
    // The light is in the vertices already.
    material["extensions"]["KHR_materials_unlit"] = Json::object();
    root_["extensionsUsed"][0] = "KHR_materials_unlit";
    return entry->second = add("materials", std::move(material));
  }

  std::size_t texture_of(const std::string& name) {
    const auto [entry, is_new] = textures_.try_emplace(name);
    if (!is_new) return entry->second;
    root_["samplers"][0] = {{"magFilter", nearest}, {"minFilter", nearest_mipmap_linear}};
    const std::size_t image = add(
        "images",
        {{"name", name}, {"mimeType", "image/png"}, {"bufferView", add_view(pictures_.at(name))}});
    return entry->second = add("textures", {{"sampler", 0}, {"source", image}});
  }

  /// Its node looks along -z, as cameras do.
  std::size_t add_thing(std::size_t index) {
    const world::Thing& thing = world_.things[index];
    const Vec3 half_turn = geometry::heading((thing.angle - 90) / 2);
    Json extras = {
        {"type", thing.type}, {"skills", thing.skills}, {"single_player", thing.single_player}};
    for (const auto& [key, value] : thing.properties) extras.emplace(key, value);
    return add("nodes", {{"name", name_of(thing, world_.game) + "." + std::to_string(index)},
                         {"translation", y_up(placement_(thing.at))},
                         {"rotation",
                          {0, static_cast<float>(half_turn.y), 0, static_cast<float>(half_turn.x)}},
                         {"extras", std::move(extras)}});
  }

  const world::World& world_;
  const Placement& placement_;
  Materials& materials_;
  const std::map<std::string, Blob>& pictures_;
  Json root_;
  Glb result_;
  std::int64_t buffer_size_ = 0;
  std::map<Paint, std::size_t> paints_;
  std::map<std::string, std::size_t> textures_;
};

}  // namespace

std::vector<const Material*> add_materials(Materials& materials, const world::World& world,
                                           const Scene& scene) {
  std::set<Paint> paints;
  for (const MeshNode& node : scene.nodes) {
    for (const Facet& facet : node.facets) paints.insert(paint_of(facet));
  }
  std::vector<const Material*> shown;
  shown.reserve(paints.size());
  for (const auto& [texture, use, opacity] : paints) {
    shown.push_back(&materials.add(world.textures[texture], use));
  }
  return shown;
}

Glb write_glb(const world::World& world, const Scene& scene, const Placement& placement,
              Materials& materials, const std::map<std::string, Blob>& pictures) {
  return GlbWriter(world, placement, materials, pictures).write(scene);
}

}  // namespace sectorkit::convert
