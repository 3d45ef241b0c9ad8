#include "reject/inspect.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "doom/map/sector_lookup.hpp"

namespace sectorkit::reject {
namespace {

/// The editor numbers of each game's things that look for a target.
std::span<const int> monster_types(play::Game game) {
  static constexpr int doom[] = {7,  9,  16,  58,   64,   65,   66,   67,   68,  69,
                                 71, 84, 888, 3001, 3002, 3003, 3004, 3005, 3006};
  static constexpr int heretic[] = {5, 6, 7, 9, 15, 45, 46, 64, 65, 66, 68, 69, 70, 90, 92};
  static constexpr int hexen[] = {31,   34,    107,   114,   115,   120,   121,   254,  8020,
                                  8080, 10011, 10060, 10080, 10100, 10101, 10102, 10200};
  static constexpr int strife[] = {9,   12,  16,   25,   27,   58,   71,  128, 142,
                                   143, 146, 147,  148,  186,  187,  198, 199, 201,
                                   231, 232, 3001, 3002, 3003, 3005, 3006};
  const std::span<const int> by_game[] = {doom, heretic, hexen, strife};
  return by_game[static_cast<int>(game)];
}

}  // namespace

std::vector<std::uint32_t> visible_from(const RejectTable& table, std::uint32_t looker) {
  std::vector<std::uint32_t> targets;
  for (std::uint32_t target = 0; target < table.sectors(); ++target) {
    if (!table.hides(looker, target)) targets.push_back(target);
  }
  return targets;
}

std::uint64_t count_effects(const RejectTable& table) {
  BitMatrix either_way = table.to_sight();
  const std::uint64_t visible = either_way.count();
  either_way.symmetrize();
  for (std::size_t sector = 0; sector < table.sectors(); ++sector) either_way.set(sector, sector);
  return either_way.count() - visible;
}

SparedTests spared_tests(const RejectTable& table, const doom::Level& level, play::Game game) {
  std::vector<geometry::Point> places;
  for (const doom::Thing& thing : level.things) {
    if (std::ranges::count(monster_types(game), thing.type) != 0) places.push_back(thing.at);
  }
  std::map<std::uint32_t, int> monsters_by_sector;
  for (const std::uint32_t sector : doom::sectors_at(level, places)) ++monsters_by_sector[sector];
  monsters_by_sector.erase(no_index);

  const std::vector<double> areas = doom::floor_areas(level);
  const double whole_area = std::accumulate(areas.begin(), areas.end(), 0.0);
  SparedTests spared;
  double tested_area = 0;
  for (const auto& [sector, monsters] : monsters_by_sector) {
    double area = 0;
    for (const std::uint32_t target : visible_from(table, sector)) area += areas[target];
    tested_area += monsters * area;
    spared.monsters += monsters;
  }
  const double all_tests = static_cast<double>(spared.monsters) * whole_area;
  if (all_tests > 0) spared.percent = std::max(0.0, 100 * (1 - tested_area / all_tests));
  return spared;
}

}  // namespace sectorkit::reject
