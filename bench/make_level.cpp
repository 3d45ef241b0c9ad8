// Writes a level of any size: a maze, an open field of pillars and platforms, or a grid of sectors
// with very many triggers.

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <random>
#include <string>

#include "base/disjoint_sets.hpp"
#include "io/file.hpp"
#include "support/level_writer.hpp"
#include "support/map_builder.hpp"

namespace sectorkit::test {
namespace {

constexpr int cell = 192;
constexpr int player_start = 1;
constexpr int imp = 3001;

/// A rectangle whose sides, clockwise from the west, have these sectors behind them.
void add_box(MapBuilder& map, Spot low, Spot high, SectorId inside,
             std::array<SectorId, 4> outside) {
  const std::vector<Spot> corners = box(low, high);
  for (int i = 0; i < 4; ++i) {
    if (inside == no_index) {
      map.line(corners[(i + 1) % 4], corners[i], outside[i]);
    } else if (outside[i] == no_index || outside[i] < inside) {
      map.line(corners[i], corners[(i + 1) % 4], inside, outside[i]);
    }
  }
}

/// Square rooms, and passages between them that form a random tree.
doom::Level make_maze(int sectors) {
  std::mt19937 random(1);
  const auto side = 1 + static_cast<std::uint32_t>(std::sqrt(sectors / 2.0));
  MapBuilder map;
  std::vector<std::pair<std::uint32_t, bool>> passages;
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column) {
      const SectorId room = map.sector(static_cast<int>(8 * (random() % 4)), 160);
      if (column + 1 < side) passages.emplace_back(room, true);
      if (row + 1 < side) passages.emplace_back(room, false);
    }
  }
  for (std::size_t i = passages.size(); i > 1; --i)
    std::swap(passages[i - 1], passages[random() % i]);

  constexpr double size = 128;
  const auto corner = [&](std::uint32_t room) {
    const std::uint32_t row = room / std::max(side, 1U);
    return Spot{cell * (room - row * side - side / 2.0), cell * (row - side / 2.0)};
  };
  std::vector<std::array<SectorId, 4>> exits(side * side, {no_index, no_index, no_index, no_index});
  DisjointSets joined(exits.size());
  for (const auto& [room, goes_east] : passages) {
    const std::uint32_t other = room + (goes_east ? 1 : side);
    if (joined.find(room) == joined.find(other)) continue;
    joined.join(room, other);
    const SectorId passage = map.sector(16, 112);
    exits[room][goes_east ? 2 : 1] = exits[other][goes_east ? 0 : 3] = passage;
    const auto [x, y] = corner(room);
    if (goes_east)
      add_box(map, {x + size, y}, {x + cell, y + size}, passage, {room, no_index, other, no_index});
    if (!goes_east)
      add_box(map, {x, y + size}, {x + size, y + cell}, passage, {no_index, other, no_index, room});
  }
  for (std::uint32_t room = 0; room < exits.size(); ++room) {
    const auto [x, y] = corner(room);
    add_box(map, {x, y}, {x + size, y + size}, room, exits[room]);
    if (room % 5 == 0) map.thing({x + size / 2, y + size / 2}, room == 0 ? player_start : imp);
  }
  return map.finish();
}

/// One hall, in which every fourth cell has a pillar and each other a platform.
doom::Level make_field(int sectors) {
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const int side = static_cast<int>(std::ceil(std::sqrt(sectors / 0.75)));
  const double reach = cell * side / 2.0;
  MapBuilder map;
  const SectorId hall = map.room({-reach, -reach}, {reach, reach}, 0, 256);
  map.thing({-reach + 16, -reach + 16}, player_start);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Spot low{column * cell - reach + 40 + below(80), row * cell - reach + 40 + below(80)};
      const Spot high{low.x + 16 + below(48), low.y + 16 + below(48)};
      add_box(map, low, high, below(4) == 0 ? no_index : map.sector(8 * below(12), 256),
              {hall, hall, hall, hall});
    }
  }
  return map.finish();
}

/// Square sectors that are all open to their neighbours. `wire` gets the level, the number of a
/// sector, and the linedef to its west if it has a neighbour there.
doom::Level make_grid(int sectors, void (*wire)(doom::Level&, SectorId, doom::Linedef*)) {
  constexpr double size = 64;
  std::mt19937 random(1);
  const auto side = static_cast<std::uint32_t>(std::ceil(std::sqrt(sectors)));
  MapBuilder map;
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column) {
      const SectorId own = map.sector(static_cast<int>(8 * (random() % 3)), 128);
      const std::size_t west = map.level().linedefs.size();
      const Spot low{size * (column - side / 2.0), size * (row - side / 2.0)};
      add_box(map, low, {low.x + size, low.y + size}, own,
              {column > 0 ? own - 1 : no_index, row + 1 < side ? own + side : no_index,
               column + 1 < side ? own + 1 : no_index, row > 0 ? own - side : no_index});
      wire(map.level(), own, column > 0 ? &map.level().linedefs[west] : nullptr);
      if (own == 0) map.thing({low.x + size / 2, low.y + size / 2}, player_start);
    }
  }
  constexpr int exit_switch = 11;
  map.level().linedefs[map.level().linedefs.size() - 2].special = exit_switch;
  return map.finish();
}

/// Every other sector has one tag, and each line is another of Boom's generalized floors on it.
void wire_floors(doom::Level& level, SectorId sector, doom::Linedef* line) {
  level.sectors[sector].tag = static_cast<int>(sector % 2);
  // The last two ways to set one off need no tag.
  const int special = 0x6000 + static_cast<int>(sector * 5 % 0x2000);
  if (line == nullptr || special % 8 >= 6) return;
  line->special = special;
  line->tag = 1;
}

/// Likewise, with seven of Doom's own specials.
void wire_kinds(doom::Level& level, SectorId sector, doom::Linedef* line) {
  constexpr std::array specials{88, 82, 91, 90, 83, 128, 92};
  level.sectors[sector].tag = static_cast<int>(sector % 2);
  if (line == nullptr) return;
  line->special = specials[sector % specials.size()];
  line->tag = 1;
}

/// Each sector starts a staircase that runs west and then south, to the corner.
void wire_stairs(doom::Level& level, SectorId sector, doom::Linedef* line) {
  constexpr int stairs = 8;
  if (line == nullptr) return;
  line->special = stairs;
  line->tag = level.sectors[sector].tag = static_cast<int>(sector);
}

const std::map<std::string, doom::Level (*)(int)> makers{
    {"maze", make_maze},
    {"field", make_field},
    {"floors", [](int sectors) { return make_grid(sectors, wire_floors); }},
    {"kinds", [](int sectors) { return make_grid(sectors, wire_kinds); }},
    {"stairs", [](int sectors) { return make_grid(sectors, wire_stairs); }}};

}  // namespace
}  // namespace sectorkit::test

int main(int argc, char** argv) try {
  using namespace sectorkit;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 3 || !test::makers.contains(words[0])) {
    throw std::runtime_error("usage: make_level maze|field|floors|kinds|stairs SECTORS OUT.wad");
  }
  const int sectors = std::stoi(words[1]);
  doom::Level level = test::makers.at(words[0])(sectors);
  if (level.sidedefs.size() >= 0xffff) level.format = doom::Format::udmf;
  replace_file(words[2], test::wad_of(level));
  fmt::print("{} sectors, {} linedefs\n", level.sectors.size(), level.linedefs.size());
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
