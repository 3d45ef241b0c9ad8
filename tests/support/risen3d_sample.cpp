#include "base/bit_matrix.hpp"
#include "support/risen3d_builder.hpp"
#include "support/tables.hpp"

namespace sectorkit::test {
namespace {

constexpr int sky_height = 320;
constexpr int lift_tag = 1;

/// Two ledges, with a walkway from south to north between them and a bridge over that.
void add_bridge(Risen3dBuilder& map, SectorId yard) {
  const SectorId span = map.island(yard, {256, 512}, {448, 608}, 0, sky_height);
  map.level().sectors[span] = map.level().sectors[yard];
  map.give_flats(span, "FLAT5_2", "CEIL5_2");
  const std::uint32_t first = size32(map.level().linedefs) - 8;
  for (std::uint32_t i = first; i < first + 4; ++i) {
    doom::Linedef& line = map.linedef(i);
    std::swap(line.from, line.to);
    std::swap(line.front, line.back);
    const bool is_side = map.level().vertices[line.from].at.y == map.level().vertices[line.to].at.y;
    map.set_textures(i, is_side ? LineTextures{"$C00080", "$016C032", "WOOD1", "MIDBARS3"}
                                : LineTextures{"$C00080", "$016A000", "WOOD1"});
  }
  for (const double x : {128, 448}) {
    const SectorId ledge = map.sector(96, sky_height);
    map.level().sectors[ledge].ceiling_flat = "F_SKY1";
    const std::vector<Spot> corners =
        x < 256 ? std::vector<Spot>{{256, 512}, {128, 512}, {128, 608}, {256, 608}}
                : std::vector<Spot>{{448, 608}, {576, 608}, {576, 512}, {448, 512}};
    for (int i = 0; i < 3; ++i) map.line(corners[i], corners[i + 1], ledge, yard);
    for (std::uint32_t i = first; i < first + 4; ++i) {
      if (map.level().segment_of(map.linedef(i)).to == corners[0].point())
        map.front(i).sector = ledge;
    }
  }
  map.line_3d({344, 560}, {360, 560}, span, span, {"$A00096", "$000A000"});
  map.thing({352, 560}, 2018);
  map.thing({352, 536}, 2014);
}

/// Open steps of four lines each, from the south up to the west ledge.
void add_steps(Risen3dBuilder& map, SectorId yard) {
  double y = 352;
  for (const std::string_view base : {"$A00000", "$A00016", "$A00032", "$A00048", "$A00064"}) {
    map.box_3d({144, y}, {240, y + 32}, yard, yard, {base, "$016A000", "STEP1"});
    y += 32;
  }
}

/// Two floors, one over the other, with a ladder on their south side and a lift on their west.
void add_tower(Risen3dBuilder& map, SectorId yard) {
  map.slab({768, 384}, {960, 576}, yard, {"$C00080", "$016A000", "METAL"});
  const std::uint32_t upper =
      map.slab({768, 384}, {960, 576}, yard, {"$C00176", "$016A000", "METAL"});
  map.line_3d({856, 480}, {872, 480}, map.back(upper).sector, map.back(upper).sector,
              {"$A00192", "$000A000"});
  map.thing({864, 480}, 2013);
  map.line_3d({832, 382}, {896, 382}, yard, yard, {"$E00000", "$000E192", "-", "MIDBARS3"});

  const SectorId lift = map.lift_sector(lift_tag, 176);
  const SectorId deck = map.sector();
  map.level().sectors[deck] = map.level().sectors[yard];
  map.give_flats(deck, "STEP2", "STEP1");
  map.box_3d({672, 432}, {760, 528}, lift, deck, {"$C00000", "$016A000", "STEP4"});
  // One pair of switches at the foot of the shaft, and one over it at the head.
  for (const std::string_view base : {"$A00032", "$A00224"}) {
    for (const int special : {230, 234}) {
      const double x = special == 230 ? 680 : 720;
      const std::uint32_t button =
          map.line_3d({x, 536}, {x + 32, 536}, yard, yard, {base, "$032B000", "SW1COMM"});
      map.linedef(button).special = special;
      map.linedef(button).tag = lift_tag;
    }
  }
}

}  // namespace

doom::Level risen3d_sample() {
  Risen3dBuilder map;
  const SectorId yard = map.room({0, 0}, {1024, 768}, 0, sky_height);
  map.level().sectors[yard].ceiling_flat = "F_SKY1";
  map.thing({352, 96}, 1, 90);
  map.line_3d({448, 224}, {704, 224}, yard, yard, {"$A00000", "$036B000", "MIDBARS1"});
  add_bridge(map, yard);
  add_steps(map, yard);
  add_tower(map, yard);
  return map.finish();
}

Blob risen3d_sample_wad() {
  const doom::Level level = risen3d_sample();
  return wad_with_table(level,
                        Blob::own(std::string(BitMatrix::packed_size(level.sectors.size()), '\0')));
}

}  // namespace sectorkit::test
