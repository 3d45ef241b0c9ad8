#include "convert/entities/lamps.hpp"

#include <algorithm>

#include "convert/brushes/number_text.hpp"
#include "world/sector_finder.hpp"

namespace sectorkit::convert {
namespace {

/// In the world's units.
constexpr double lamp_spacing = 224;
constexpr double least_lit_size = 24;
constexpr int most_lamps_in_a_row = 48;

class LampBuilder {
 public:
  LampBuilder(EntityList& list, const Shell& shell)
      : list_(list),
        world_(shell.world),
        options_(shell.options),
        placement_(shell.placement),
        finder_(world_) {}

  /// A grid of lamps in each sector, or one for a sector that the grid misses.
  void add_lamps() {
    for (std::uint32_t index = 0; index < world_.sectors.size(); ++index) {
      const world::Sector& sector = world_.sectors[index];
      if (sector.walls.empty() || sector.light <= 0 || sector.floor.plane == sector.ceiling.plane)
        continue;
      Vec3 low = in_space(sector.walls[0].from);
      Vec3 high = low;
      double twice_area = 0;
      double perimeter = 0;
      for (const world::Wall& wall : sector.walls) {
        const Vec3 at = in_space(wall.from);
        low = {std::min(low.x, at.x), std::min(low.y, at.y)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y)};
        twice_area += cross(in_space(wall.to), at).z;
        perimeter += length(in_space(wall.to) - at);
      }
      // Steps, sills and door frames get their light from the rooms beside them.
      if (std::abs(twice_area) < least_lit_size * perimeter) continue;
      const auto count = [](double size) {
        return std::min(static_cast<int>(size / lamp_spacing) + 1, most_lamps_in_a_row);
      };
      const Vec3 size = high - low;
      bool is_lit = false;
      for (int row = 0; row < count(size.y); ++row) {
        for (int column = 0; column < count(size.x); ++column) {
          is_lit |= add_lamp(index, low + Vec3{size.x * (column + 0.5) / count(size.x),
                                               size.y * (row + 0.5) / count(size.y)});
        }
      }
      for (auto wall = sector.walls.begin(); !is_lit && wall != sector.walls.end(); ++wall) {
        const Vec3 way = in_space(wall->to - wall->from);
        is_lit = add_lamp(index, in_space(wall->from) + way * 0.5 + normalized(right_of(way)) * 16);
      }
    }
  }

 private:
  bool add_lamp(std::uint32_t index, Vec3 place) {
    // Off the grid that walls are drawn on.
    place = {std::round(place.x) + 0.5, std::round(place.y) + 0.25};
    const world::Sector& sector = world_.sectors[index];
    const bool is_inside = sector.walls.size() < 100
                               ? world::SectorFinder::holds(sector, in_plan(place))
                               : std::ranges::binary_search(finder_.at(in_plan(place)), index);
    if (!is_inside) return false;
    const double floor = sector.floor.plane.at(place);
    const double height = sector.ceiling.plane.at(place) - floor;
    if (height < 8) return false;
    place.z = std::round(floor + std::min(height * 0.6, 112.0));
    // Light fades by one for each unit, so a lamp's strength is its reach.
    const double strength = (90 + 220 * sector.light * sector.light) * options_.horizontal_scale;
    list_.entities.push_back({{{"classname", "light"},
                               {"origin", place_text(placement_(place))},
                               {"light", number_text(std::ceil(strength))}}});
    return true;
  }

  EntityList& list_;
  const world::World& world_;
  const Options& options_;
  const Placement& placement_;
  world::SectorFinder finder_;
};

}  // namespace

void add_lamps(EntityList& list, const Shell& shell) { LampBuilder(list, shell).add_lamps(); }

}  // namespace sectorkit::convert
