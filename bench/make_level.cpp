// Writes a level of any size: a maze, or an open field of pillars and platforms.

#include <fmt/core.h>

#include <cmath>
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

}  // namespace
}  // namespace sectorkit::test

int main(int argc, char** argv) try {
  using namespace sectorkit;
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (words.size() != 3 || (words[0] != "maze" && words[0] != "field")) {
    throw std::runtime_error("usage: make_level maze|field SECTORS OUT.wad");
  }
  const int sectors = std::stoi(words[1]);
  doom::Level level = words[0] == "maze" ? test::make_maze(sectors) : test::make_field(sectors);
  if (level.sidedefs.size() >= 0xffff) level.format = doom::Format::udmf;
  replace_file(words[2], test::wad_of(level));
  fmt::print("{} sectors, {} linedefs\n", level.sectors.size(), level.linedefs.size());
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
