// UDMF levels, whose numbers have far more room than those of the binary formats.

#include "fuzz/samples.hpp"
#include "fuzz/uses.hpp"
#include "support/level_writer.hpp"

namespace sectorkit::fuzz::udmf_fuzzer {
namespace {

constexpr doom::Format udmf = doom::Format::udmf;

doom::FieldRange add_fields(doom::Level& level, const std::vector<doom::Field>& fields) {
  const std::uint32_t first = size32(level.fields);
  level.fields.insert(level.fields.end(), fields.begin(), fields.end());
  return {first, size32(fields)};
}

doom::Level with_every_field() {
  test::MapBuilder map;
  map.level().format = udmf;
  map.level().udmf_namespace = "zdoom";
  map.polygon({{0, 0}, {128.5, 0}, {0, 128}}, 8);
  map.polygon({{128, 128}, {128.5, 0}, {0, 128}}, -8, 72);
  map.thing({16, 16}, 1);
  const std::uint32_t border = map.trigger(0, 1, 62);
  doom::Level level = map.finish();
  level.linedefs[border].more = add_fields(
      level, {{"moreids", "\"4 5\""}, {"playeruse", "true"}, {"alpha", "0.5 /* a comment */"}});
  doom::Sidedef& side = level.sidedefs[level.linedefs[border].front];
  side.middle = "MIDBARS1";
  side.offset_x = side.offset_y = 3;
  side.more = add_fields(
      level, {{"scalex_mid", "2"}, {"scaley_mid", "2"}, {"offsety_mid", "0x10"}, {"light", "9"}});
  level.sectors[0].more = add_fields(level, {{"floorplane_a", "0.1"},
                                             {"floorplane_b", "0.1"},
                                             {"floorplane_c", "1"},
                                             {"floorplane_d", "-8"},
                                             {"rotationfloor", "30"},
                                             {"xscalefloor", "2"},
                                             {"ypanningfloor", "5 // a comment\n"}});
  level.vertices.back().more = add_fields(level, {{"zfloor", "16"}, {"zceiling", "100"}});
  return level;
}

doom::Level doom_namespace() {
  doom::Level level = machine_hall().finish();
  level.format = udmf;
  return level;
}

}  // namespace

void consume(const Blob& input) { use_doom_level(unbundle(input)); }

std::vector<Seed> seeds() {
  std::vector<Seed> all;
  add_doom_seeds(all, "fields", with_every_field());
  add_doom_seeds(all, "doom", doom_namespace());
  add_doom_seeds(all, "zdoom", machine_hall(udmf).finish());
  add_doom_seeds(all, "slopes", sloped_rooms(udmf).finish());
  return all;
}

}  // namespace sectorkit::fuzz::udmf_fuzzer
