#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "base/byte_reader.hpp"
#include "convert/converted.hpp"
#include "image/picture_files.hpp"
#include "support/map_builder.hpp"
#include "world/mesh.hpp"

namespace sectorkit::test::gltf_test {
namespace {

using nlohmann::json;

/// The distance to the first front of a facet that a ray meets, with each mover at its height.
double first_front(std::span<const world::Facet> facets, std::span<const double> heights, Vec3 from,
                   Vec3 way) {
  double nearest = world::unbounded;
  for (const world::Facet& facet : facets) {
    const Vec3 start = from - Vec3{0, 0, facet.mover == no_index ? 0 : heights[facet.mover]};
    for (const auto& [i, j, k] : triangles_of(facet)) {
      const std::array corners{facet.corners[i], facet.corners[j], facet.corners[k]};
      const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
      const double distance = dot(corners[0] - start, normal) / dot(way, normal);
      bool is_hit = dot(way, normal) < 0 && distance > 0;
      for (std::size_t side = 0; side < 3; ++side) {
        is_hit &= dot(cross(corners[(side + 1) % 3] - corners[side],
                            start + way * distance - corners[side]),
                      normal) >= 0;
      }
      if (is_hit) nearest = std::min(nearest, distance);
    }
  }
  return nearest;
}

TEST(MeshInMotion, ShowsAtAnyTimeWhatAStillMeshOfThatTimeShows) {
  for (std::uint32_t seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    const auto any = [&](double low, double high) {
      return low + (high - low) * static_cast<double>(random() % 9973 + 1) / 9974;
    };
    MapBuilder plan;
    for (const double y : {0, 64}) {
      for (const double x : {0, 64, 128})
        plan.room({x, y}, {x + 64, y + 64}, static_cast<int>(any(0, 60)),
                  static_cast<int>(any(140, 200)));
    }
    world::World moving = first_world(Converted::stack_of(wad_of(plan.finish())));
    world::World still = moving;
    std::vector<double> heights;
    for (std::uint32_t plane = 0; plane < 12; ++plane) {
      if (random() % 2 == 0) continue;
      moving.movers.push_back(
          {.sector = plane / 2, .moves_ceiling = plane % 2 == 1, .travel = any(-39, 39)});
      heights.push_back(moving.movers.back().travel * any(0, 1));
      (plane % 2 == 1 ? still.sectors[plane / 2].ceiling : still.sectors[plane / 2].floor)
          .plane.height += heights.back();
    }
    const auto ours = facets_in_motion(moving, world::SectorArrangement(moving.sectors, ""));
    const auto theirs = visible_facets(still, world::SectorArrangement(still.sectors, ""));
    for (int ray = 0; ray < 60; ++ray) {
      const Vec3 from{any(0, 192), any(0, 128), 100};
      const Vec3 way{any(-1, 1), any(-1, 1), any(-1, 1)};
      const double expected = first_front(theirs, {}, from, way);
      ASSERT_LT(expected, world::unbounded);
      ASSERT_NEAR(first_front(ours, heights, from, way), expected, 1e-6) << "seed " << seed;
    }
  }
}

class Model : public testing::Test {
 protected:
  /// A hall under the sky, a door that a switch opens, and a room behind a line that blocks.
  Model() {
    const SectorId hall = plan.room({0, 0}, {128, 128});
    const SectorId door = plan.room({128, 0}, {144, 128}, 0, 0);
    const SectorId room = plan.room({144, 0}, {256, 128});
    plan.level().linedefs[plan.line_between(room, plan.room({256, 0}, {320, 128}))].flags |=
        doom::Linedef::blocking;
    plan.level().sectors[hall].ceiling_flat = "F_SKY1";
    plan.level().sectors[door].tag = 1;
    plan.level().linedefs[0].special = 63;
    plan.level().linedefs[0].tag = 1;
    plan.thing({32, 32}, 1);
    plan.thing({200, 32}, 3001, 90);
  }

  void convert(convert::Options options = {}) {
    const Blob picture = write_png(image::placeholder(20, 50));
    const std::vector<archive::Lump> lumps{
        {"SKY1", picture}, {"S_START"}, {"TROOA1", picture}, {"S_END"}};
    archive::Stack stack = Converted::stack_of(archive::make_wad(lumps));
    stack.add(wad_of(plan.finish()), "level.wad");
    const convert::Job job{"TEST", [&] { return first_world(stack); }, folder.path("a.glb")};
    options.format = convert::Format::gltf;
    options.replace = true;
    std::ignore = convert_levels(stack, std::span(&job, 1), options);
    ByteReader file(read_file(job.output), "");
    file.seek(12);
    const std::uint32_t size = file.u32le();
    file.skip(4);
    root = json::parse(file.blob(size).text());
    file.skip(8);
    buffer = file.blob(file.remaining());
  }

  /// Null if there is none.
  [[nodiscard]] json node(const std::string& name) const {
    for (const json& each : root["nodes"]) {
      if (each["name"] == name) return each;
    }
    return {};
  }

  [[nodiscard]] std::vector<float> floats(const json& accessor) const {
    const json& view =
        root["bufferViews"][root["accessors"][accessor.get<int>()]["bufferView"].get<int>()];
    ByteReader in(buffer.slice(view["byteOffset"], view["byteLength"]), "");
    std::vector<float> values;
    while (in.remaining() > 0) values.push_back(std::bit_cast<float>(in.u32le()));
    return values;
  }

  [[nodiscard]] std::vector<float> places_of(const std::string& name) const {
    return floats(
        root["meshes"][node(name)["mesh"].get<int>()]["primitives"][0]["attributes"]["POSITION"]);
  }

  MapBuilder plan;
  ScratchFolder folder;
  json root;
  Blob buffer;
};

TEST_F(Model, DoorIsANodeWithItsAnimationAndItsTrigger) {
  convert({.horizontal_scale = 0.5, .vertical_scale = 0.25});
  const json door = node("door_0");
  EXPECT_EQ(door["translation"], json({68, 0, -32}));
  EXPECT_EQ(door["extras"]["sector"], 1);
  const json& animation = root["animations"].at(0);
  EXPECT_EQ(animation["name"], door["extras"]["moves"][0]["animation"]);
  EXPECT_EQ(root["nodes"][animation["channels"][0]["target"]["node"].get<int>()], door);
  EXPECT_THAT(floats(animation["samplers"][0]["output"]),
              testing::ElementsAre(68, 0, -32, 68, 31, -32, 68, 31, -32, 68, 0, -32));
  EXPECT_FLOAT_EQ(floats(animation["samplers"][0]["input"]).at(1), 124.0F / 70);

  const json trigger = node(door["extras"]["moves"][0]["triggers"].at(0))["extras"];
  EXPECT_EQ(trigger["starts"], json({"door_0"}));
  EXPECT_EQ(trigger["lines"].size(), 1);

  convert({.skip = {.movers = true}});
  EXPECT_FALSE(root.contains("animations"));
  EXPECT_TRUE(node("trigger_0").is_null());
}

TEST_F(Model, CollisionHasWhatIsNotDrawn) {
  convert();
  const std::vector<float> places = places_of("collision-colonly");
  const auto has_corner = [&](float x, float y) {
    for (std::size_t i = 0; i < places.size(); i += 3) {
      if (places[i] == x && places[i + 1] == y) return true;
    }
    return false;
  };
  EXPECT_TRUE(has_corner(0, 128.125)) << "the sky";
  EXPECT_TRUE(has_corner(256.125, 128) && has_corner(255.875, 128)) << "the line that blocks";
  EXPECT_FALSE(places_of("door_0-colonly").empty());
  convert({.skip = {.collision = true}});
  EXPECT_TRUE(node("collision-colonly").is_null());
}

TEST_F(Model, SpriteStandsOnItsThingsFoot) {
  convert();
  EXPECT_THAT(places_of("imp.1_sprite"),
              testing::ElementsAre(10, 50, 0, 10, 0, 0, -10, 0, 0, -10, 50, 0));
  convert({.skip = {.sprites = true}});
  EXPECT_FALSE(node("imp.1").contains("children"));
}

TEST_F(Model, HasASkyOnlyIfAsked) {
  convert();
  EXPECT_TRUE(node("sky").is_null());
  convert({.sky_box = true});
  EXPECT_EQ(root["meshes"][node("sky")["mesh"].get<int>()]["primitives"].size(), 6);
}

}  // namespace
}  // namespace sectorkit::test::gltf_test
