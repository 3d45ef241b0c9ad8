#include "support/risen3d_builder.hpp"

#include <cmath>

namespace sectorkit::test {

std::uint32_t Risen3dBuilder::line_3d(Spot from, Spot to, SectorId front, SectorId back,
                                      const LineTextures& textures) {
  doom::Level& map = level();
  map.linedefs.push_back({size32(map.vertices), size32(map.vertices) + 1, size32(map.sidedefs),
                          size32(map.sidedefs) + 1, doom::Linedef::two_sided});
  map.vertices.insert(map.vertices.end(), {{from.point()}, {to.point()}});
  map.sidedefs.insert(map.sidedefs.end(), {{.sector = front}, {.sector = back}});
  set_textures(size32(map.linedefs) - 1, textures);
  return size32(map.linedefs) - 1;
}

std::uint32_t Risen3dBuilder::box_3d(Spot low, Spot high, SectorId outside, SectorId inside,
                                     const LineTextures& textures) {
  const std::vector<Spot> corners{low, {high.x, low.y}, high, {low.x, high.y}};
  for (int i = 0; i < 4; ++i) line_3d(corners[i], corners[(i + 1) % 4], outside, inside, textures);
  return size32(level().linedefs) - 4;
}

void Risen3dBuilder::set_textures(std::uint32_t linedef, const LineTextures& textures) {
  front(linedef).upper = textures.front_entry;
  back(linedef).upper = textures.back_entry;
  front(linedef).lower = back(linedef).lower = textures.lower;
  front(linedef).middle = back(linedef).middle = textures.middle;
}

SectorId Risen3dBuilder::closet(int floor, int ceiling) {
  constexpr int per_row = 64;
  const int row = closets_ / per_row;
  const Spot low{96.0 * (closets_ % per_row), -128.0 - 96 * row};
  ++closets_;
  const SectorId id = sector(floor, ceiling);
  const std::vector<Spot> corners = box(low, {low.x + 32, low.y + 32});
  for (int i = 0; i < 4; ++i) line(corners[i], corners[(i + 1) % 4], id);
  return id;
}

std::uint32_t Risen3dBuilder::give_flats(SectorId target, std::string_view top,
                                         std::string_view underside) {
  const SectorId control = closet(176, 144);
  doom::Sector& style = level().sectors[control];
  style.floor_flat = top;
  style.ceiling_flat = underside;
  style.light = 1;
  const std::uint32_t index = size32(level().linedefs) - 1;
  linedef(index).special = 270;
  linedef(index).tag = level().sectors[target].tag = 100 + closets_;
  return index;
}

std::uint32_t Risen3dBuilder::slab(Spot low, Spot high, SectorId around,
                                   const LineTextures& textures) {
  const SectorId inside = sector();
  level().sectors[inside] = level().sectors[around];
  give_flats(inside);
  return box_3d(low, high, around, inside, textures);
}

SectorId Risen3dBuilder::lift_sector(int tag, int top) {
  const SectorId lift = closet(0, 64);
  level().sectors[lift].tag = tag;
  const std::uint32_t west = size32(level().linedefs) - 4;
  const geometry::Point corner = level().segment_of(linedef(west)).from;
  const Spot low{geometry::to_units(corner.x), geometry::to_units(corner.y)};
  for (const bool is_top : {false, true}) {
    const SectorId stop = sector(is_top ? top : 0, top + 64);
    const std::uint32_t shared = is_top ? west + 2 : west;
    const double x = is_top ? low.x + 32 : low.x;
    const std::vector<Spot> rest =
        is_top ? std::vector<Spot>{{x, low.y + 32}, {x + 16, low.y + 16}, {x, low.y}}
               : std::vector<Spot>{{x, low.y}, {x - 16, low.y + 16}, {x, low.y + 32}};
    line(rest[0], rest[1], stop);
    line(rest[1], rest[2], stop);
    linedef(shared).back = size32(level().sidedefs);
    linedef(shared).flags = doom::Linedef::two_sided;
    level().sidedefs.push_back({.sector = stop, .upper = "STARTAN3", .lower = "STARTAN3"});
    front(shared) = {.sector = lift, .upper = "STARTAN3", .lower = "STARTAN3"};
  }
  return lift;
}

doom::Level risen3d_field(int lines) {
  constexpr int lines_per_plot = 20;
  constexpr int plot = 320;
  const int plots = (lines + lines_per_plot - 1) / lines_per_plot;
  const int across = static_cast<int>(std::ceil(std::sqrt(plots)));
  Risen3dBuilder map;
  const SectorId hall = map.room({0, 0}, {plot * across + 64.0, plot * across + 64.0}, 0, 320);
  map.thing({32, 32}, 1);
  for (int i = 0; i < plots; ++i) {
    const int row = i / across;
    const double x = 64 + plot * (i % across);
    const double y = 64 + plot * row;
    map.box_3d({x, y}, {x + 64, y + 32}, hall, hall, {"$A00000", "$016A000", "STEP1"});
    map.box_3d({x, y + 32}, {x + 64, y + 64}, hall, hall, {"$A00016", "$016A000", "STEP1"});
    map.slab({x + 128, y}, {x + 256, y + 128}, hall, {"$C00080", "$016A000", "STEP1"});
    map.slab({x + 128, y}, {x + 256, y + 128}, hall, {"$C00176", "$016A000", "STEP1"});
    map.line_3d({x + 208, y + 130}, {x + 176, y + 130}, hall, hall,
                {"$E00000", "$000E192", "-", "MIDBARS3"});
    for (const double fence : {0, 64, 128}) {
      map.line_3d({x + fence, y + 224}, {x + fence + 64, y + 224}, hall, hall,
                  {"$A00000", "$036B000", "MIDBARS1"});
    }
  }
  return map.finish();
}

}  // namespace sectorkit::test
