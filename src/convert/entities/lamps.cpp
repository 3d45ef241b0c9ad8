#include "convert/entities/lamps.hpp"

#include <algorithm>
#include <optional>

#include "convert/brushes/number_text.hpp"
#include "world/sector_finder.hpp"

namespace sectorkit::convert {
namespace {

/// In the world's units.
constexpr double lamp_spacing = 224;
constexpr double flickering_lamp_spacing = 128;
constexpr double least_lit_size = 24;
constexpr int most_lamps_in_a_row = 48;

/// One of the ways in which the games vary a light.
struct LightStyle {
  int number = 0;
  double peak = 1;
};

LightStyle style_of(world::Flicker flicker) {
  constexpr std::array<LightStyle, 6> styles{{{}, {10}, {4}, {9, 25.0 / 12}, {11, 17.0 / 12}, {8}}};
  return styles[static_cast<std::size_t>(flicker)];
}

/// Steps, sills and door frames get their light from the rooms beside them.
bool is_room(const world::Sector& sector) {
  double twice_area = 0;
  double perimeter = 0;
  for (const world::Wall& wall : sector.walls) {
    twice_area += cross(in_space(wall.to), in_space(wall.from)).z;
    perimeter += length(in_space(wall.to - wall.from));
  }
  return std::abs(twice_area) >= least_lit_size * perimeter;
}

class LampBuilder {
 public:
  LampBuilder(EntityList& list, const Shell& shell) : list_(list), shell_(shell) {}

  void add_room_lamps(std::uint32_t index) {
    const world::Sector& sector = shell_.world.sectors[index];
    if (sector.light <= 0 || !is_room(sector)) return;
    const double dimming = shell_.options.format == Format::quake3 ? 0 : sector.dimming;
    const LightStyle style = style_of(sector.flicker);
    // Light fades by one for each unit, so a lamp's strength is its reach, and it has about `spent`
    // less at the floor.
    constexpr double spent = 90;
    constexpr double full = 190;
    const double scale = shell_.options.horizontal_scale;
    for (const Vec3 place : grid_in(index, lamp_spacing)) {
      add_lamp(place, (spent + full * (sector.light - dimming)) * scale, {});
      if (dimming > 0) add_lamp(place, (spent + full * dimming / style.peak) * scale, style);
    }
  }

  /// Together they add to the floor and the walls what the sector loses when it is dimmest. They
  /// reach no further than they must, since their light does not stop at its border.
  void add_flickering_lamps(std::uint32_t index) {
    const world::Sector& sector = shell_.world.sectors[index];
    if (sector.dimming <= 0) return;
    const std::vector<Vec3> places = grid_in(index, flickering_lamp_spacing);
    if (places.empty()) return;
    std::vector<Vec3> samples{{places[0].x, places[0].y, sector.floor.plane.at(places[0])}};
    constexpr std::size_t most_samples = 16;
    for (std::size_t i = 0; i < sector.walls.size(); i += sector.walls.size() / most_samples + 1) {
      samples.push_back((in_space(sector.walls[i].from) + in_space(sector.walls[i].to)) * 0.5);
      samples.back().z = sector.floor.plane.at(samples.back()) + (places[0].z - samples[0].z) / 2;
    }
    double reach = 0;
    for (const Vec3 sample : samples) {
      double nearest = flickering_lamp_spacing;
      for (const Vec3 place : places) nearest = std::min(nearest, length(place - sample));
      reach = std::max(reach, 2 * nearest);
    }
    double total = 0;
    for (const Vec3 sample : samples) {
      for (const Vec3 place : places) total += std::max(0.0, 1 - length(place - sample) / reach);
    }
    const LightStyle style = style_of(sector.flicker);
    const double strength =
        sector.dimming * full_lamp / style.peak * size32(samples) / std::max(total, 1.0);
    for (const Vec3 place : places) {
      world::Properties& keys = add_lamp(place, strength, style);
      keys.emplace_back("_falloff",
                        number_text(std::ceil(reach * shell_.options.horizontal_scale)));
      keys.emplace_back("_anglescale", "0");
    }
  }

 private:
  /// The places of a grid that are in a sector or, if it misses that, one beside a wall.
  std::vector<Vec3> grid_in(std::uint32_t index, double spacing) {
    const world::Sector& sector = shell_.world.sectors[index];
    Vec3 low = in_space(sector.walls[0].from);
    Vec3 high = low;
    for (const world::Wall& wall : sector.walls) {
      const Vec3 at = in_space(wall.from);
      low = {std::min(low.x, at.x), std::min(low.y, at.y)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    const auto count = [&](double size) {
      return std::min(static_cast<int>(size / spacing) + 1, most_lamps_in_a_row);
    };
    const Vec3 size = high - low;
    std::vector<Vec3> places;
    for (int row = 0; row < count(size.y); ++row) {
      for (int column = 0; column < count(size.x); ++column) {
        add_place(places, index,
                  low + Vec3{size.x * (column + 0.5) / count(size.x),
                             size.y * (row + 0.5) / count(size.y)});
      }
    }
    for (auto wall = sector.walls.begin(); places.empty() && wall != sector.walls.end(); ++wall) {
      const Vec3 way = in_space(wall->to - wall->from);
      add_place(places, index, in_space(wall->from) + way * 0.5 + normalized(right_of(way)) * 16);
    }
    return places;
  }

  void add_place(std::vector<Vec3>& places, std::uint32_t index, Vec3 place) {
    // Off the grid that walls are drawn on.
    place = {std::round(place.x) + 0.5, std::round(place.y) + 0.25};
    const world::Sector& sector = shell_.world.sectors[index];
    const bool is_small = sector.walls.size() < 100;
    if (!is_small && !finder_) finder_.emplace(shell_.world);
    if (is_small ? !world::SectorFinder::holds(sector, in_plan(place))
                 : !std::ranges::binary_search(finder_->at(in_plan(place)), index)) {
      return;
    }
    const double floor = sector.floor.plane.at(place);
    const double height = sector.ceiling.plane.at(place) - floor;
    place.z = std::round(floor + std::min(height * 0.6, 112.0));
    if (height >= 8) places.push_back(place);
  }

  world::Properties& add_lamp(Vec3 place, double strength, LightStyle style) {
    list_.entities.push_back({{{"classname", "light"},
                               {"origin", place_text(shell_.placement(place))},
                               {"light", number_text(std::ceil(strength))}}});
    world::Properties& keys = list_.entities.back().properties;
    if (style.number != 0) keys.emplace_back("style", std::to_string(style.number));
    return keys;
  }

  EntityList& list_;
  const Shell& shell_;
  std::optional<world::SectorFinder> finder_;
};

}  // namespace

void add_lamps(EntityList& list, const Shell& shell) {
  LampBuilder builder(list, shell);
  for (std::uint32_t index = 0; index < shell.world.sectors.size(); ++index) {
    const world::Sector& sector = shell.world.sectors[index];
    if (sector.walls.empty() || sector.floor.plane == sector.ceiling.plane) continue;
    if (has_light_groups(shell.options)) {
      builder.add_flickering_lamps(index);
    } else {
      builder.add_room_lamps(index);
    }
  }
}

}  // namespace sectorkit::convert
