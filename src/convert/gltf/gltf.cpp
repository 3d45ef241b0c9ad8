#include "convert/gltf/gltf.hpp"

#include "convert/gltf/machinery_nodes.hpp"
#include "convert/gltf/mesh_writer.hpp"
#include "geometry/heading.hpp"

namespace sectorkit::convert {
namespace {

using world::Vec3;

/// Godot makes a body of a node whose name ends in this, and does not draw it.
constexpr std::string_view collision_suffix = "-colonly";

class SceneWriter {
 public:
  SceneWriter(const world::World& world, const Scene& scene, const Placement& placement,
              Materials& materials)
      : world_(world),
        scene_(scene),
        placement_(placement),
        meshes_(file_, world, placement, materials),
        machinery_(file_, world, placement) {}

  Glb write(TextureEncoder& encoder) && {
    for (const MeshNode& node : scene_.nodes)
      top_.push_back(add_node({{"name", node.name}}, meshes_.add(node.name, node.facets, {})));
    Json movers;
    for (std::uint32_t i = 0; i < scene_.movers.size(); ++i) movers.push_back(add_mover(i));
    const std::size_t triangles = meshes_.triangles();
    add_group("movers", movers);
    add_group("triggers", machinery_.trigger_nodes());
    Json things;
    for (std::size_t i = 0; i < world_.things.size(); ++i) {
      if (scene_.has_things || world_.things[i].role != world::Role::other)
        things.push_back(add_thing(i));
    }
    add_group("things", things);
    if (const auto node = add_collision("collision", scene_.collision, {})) top_.push_back(*node);
    if (!scene_.sky.empty()) {
      const Vec3 centre = placement_(Vec3());
      top_.push_back(add_node({{"name", "sky"}, {"translation", y_up(centre)}},
                              meshes_.add("sky", scene_.sky, centre)));
    }
    meshes_.embed_pictures(encoder);

    Json scene = {{"name", world_.name}};
    if (!top_.empty()) scene["nodes"] = top_;
    if (!scene_.extras.empty()) scene["extras"] = Json::parse(scene_.extras);
    const std::size_t number = file_.add("scenes", std::move(scene));
    file_.root()["scene"] = number;
    return {std::move(file_).finish(), triangles, things.size()};
  }

 private:
  using Json = GlbFile::Json;

  std::size_t add_node(Json node, std::optional<std::size_t> mesh) {
    if (mesh) node["mesh"] = *mesh;
    return file_.add("nodes", std::move(node));
  }

  void add_group(const char* name, const Json& children) {
    Json node = {{"name", name}};
    if (!children.empty()) node["children"] = children;
    top_.push_back(file_.add("nodes", std::move(node)));
  }

  std::optional<std::size_t> add_collision(std::string name, std::span<const world::Facet> facets,
                                           Vec3 origin) {
    name += collision_suffix;
    const std::optional<std::size_t> mesh = meshes_.add_invisible(name, facets, origin);
    return mesh ? std::optional(add_node({{"name", name}}, mesh)) : std::nullopt;
  }

  /// Its node is in the middle of its plane.
  std::size_t add_mover(std::uint32_t index) {
    const Scene::Mover& mover = scene_.movers[index];
    Vec3 sum;
    double count = 0;
    for (const world::Facet& facet : mover.facets) {
      if (facet.part == world::Facet::Part::wall) continue;
      for (const Vec3 corner : facet.corners) sum = sum + corner;
      count += size32(facet.corners);
    }
    const Vec3 middle = sum * (1 / std::max(count, 1.0));
    const Vec3 origin =
        placement_(Vec3{std::round(middle.x), std::round(middle.y), std::round(middle.z)});
    const std::string name = machinery_.mover_name(index);
    Json node = {{"name", name}, {"translation", y_up(origin)}};
    if (mover.regions) node["extras"]["regions"] = *mover.regions;
    if (const auto child = add_collision(name, mover.collision, origin))
      node["children"] = {*child};
    const std::size_t number = add_node(std::move(node), meshes_.add(name, mover.facets, origin));
    machinery_.animate(index, number, origin);
    return number;
  }

  /// Its node looks along -z, as cameras do.
  std::size_t add_thing(std::size_t index) {
    const world::Thing& thing = world_.things[index];
    const Vec3 half_turn = geometry::heading((thing.angle - 90) / 2);
    Json extras = {
        {"type", thing.type}, {"skills", thing.skills}, {"single_player", thing.single_player}};
    for (const auto& [key, value] : thing.properties) extras.emplace(key, value);
    const std::string name = thing_node_name(world_, index);
    Json node = {
        {"name", name},
        {"translation", y_up(placement_(thing.at))},
        {"rotation", {0, static_cast<float>(half_turn.y), 0, static_cast<float>(half_turn.x)}},
        {"extras", std::move(extras)}};
    if (scene_.has_sprites && thing.billboard.texture != no_index) {
      node["children"] = {add_node({{"name", name + "_sprite"}, {"extras", {{"billboard", true}}}},
                                   mesh_of(thing.billboard))};
    }
    return file_.add("nodes", std::move(node));
  }

  /// For a thing at the origin that looks north. Whoever faces it has west on the right.
  std::optional<std::size_t> mesh_of(const world::Billboard& billboard) {
    const auto& [number, top_left, size, light] = billboard;
    const auto [entry, is_new] = billboards_.try_emplace({number, top_left, size, light});
    if (!is_new || size.x <= 0 || size.y <= 0) return entry->second;
    const world::Texture& texture = world_.textures[number];
    const Vec3 first{-top_left.x, 0, top_left.y};
    const Vec3 right{-size.x, 0, 0};
    const Vec3 down{0, 0, -size.y};
    const world::Mapping mapping =
        world::wall_mapping(first, right, 0, 0, texture.width / size.x, texture.height / size.y);
    const world::Facet facet{{first, first + down, first + down + right, first + right},
                             {world::Look::masked, number, mapping, light},
                             world::Facet::Part::mask};
    return entry->second = meshes_.add(texture.name, std::span(&facet, 1), placement_(Vec3()),
                                       /*is_two_sided=*/true);
  }

  const world::World& world_;
  const Scene& scene_;
  const Placement& placement_;
  GlbFile file_;
  MeshWriter meshes_;
  MachineryNodes machinery_;
  Json top_;
  std::map<std::tuple<std::uint32_t, world::Vec2, world::Vec2, float>, std::optional<std::size_t>>
      billboards_;
};

}  // namespace

Glb write_glb(const world::World& world, const Scene& scene, const Placement& placement,
              Materials& materials, TextureEncoder& encoder) {
  return SceneWriter(world, scene, placement, materials).write(encoder);
}

}  // namespace sectorkit::convert
