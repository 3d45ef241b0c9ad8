// An elevator may have any number of stops. Here it goes from its first to the furthest of them.

#include "jedi/elevators.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "jedi/units.hpp"

namespace sectorkit::jedi {
namespace {

using Motion = world::Wiring::Motion;
using Stop = InfItem::Stop;

class SectorNames {
 public:
  explicit SectorNames(const Level& level) {
    for (std::uint32_t i = 0; i < level.sectors.size(); ++i) {
      if (!level.sectors[i].name.empty()) numbers_.try_emplace(key_of(level.sectors[i].name), i);
    }
  }

  [[nodiscard]] std::uint32_t find(std::string_view name) const {
    const auto found = numbers_.find(key_of(name));
    return found == numbers_.end() ? no_index : found->second;
  }

 private:
  /// The game compares this much of a name.
  static std::string key_of(std::string_view name) { return to_upper(name.substr(0, 16)); }

  std::map<std::string, std::uint32_t> numbers_;
};

class ElevatorReader {
 public:
  explicit ElevatorReader(const Level& level) : level_(level), names_(level) {}

  std::vector<Motion> read(std::span<const InfItem> items) && {
    for (std::uint32_t i = 0; i < level_.sectors.size(); ++i) {
      if (level_.sectors[i].has(Sector::door)) add(i, {.kind = "DOOR"});
    }
    for (const InfItem& item : items) {
      const std::uint32_t sector = names_.find(item.sector);
      if (item.is_elevator && sector != no_index) add(sector, item);
    }
    return std::move(motions_);
  }

 private:
  void add(std::uint32_t index, const InfItem& item) {
    const std::string& kind = item.kind;
    const double floor = -level_.sectors[index].floor_altitude;
    const double ceiling = -level_.sectors[index].ceiling_altitude;
    const auto door = [](double shut, double open) {
      return std::vector<Stop>{{.height = shut, .delay = -1}, {.height = open}};
    };
    if (kind == "DOOR") move(index, item, true, door(floor, ceiling), 30);
    if (kind == "DOOR_INV") move(index, item, false, door(ceiling, floor), 15);
    if (kind == "DOOR_MID") {
      move(index, item, true, door((floor + ceiling) / 2, ceiling), 15);
      move(index, item, false, door((floor + ceiling) / 2, floor), 15);
    }
    if (kind == "INV" || kind == "MOVE_CEILING") move(index, item, true, {}, 8);
    if (kind == "BASIC" || kind == "MOVE_FLOOR" || kind == "MOVE_FC")
      move(index, item, false, {}, 8);
    if (kind == "BASIC_AUTO") move(index, item, false, floors_beside(index), 8);
  }

  /// The lowest comes first, unless the sector is at the highest.
  [[nodiscard]] std::vector<Stop> floors_beside(std::uint32_t index) const {
    std::vector<Stop> stops;
    for (const Wall& wall : level_.sectors[index].walls) {
      if (wall.adjoin >= 0)
        stops.push_back({.height = -level_.sectors[wall.adjoin].floor_altitude});
    }
    std::ranges::sort(stops, {}, &Stop::height);
    if (!stops.empty() && stops.back().height == -level_.sectors[index].floor_altitude)
      std::ranges::reverse(stops);
    return stops;
  }

  /// `stops` and `speed` are those that its class has by itself.
  void move(std::uint32_t index, const InfItem& item, bool is_ceiling, std::vector<Stop> stops,
            double speed) {
    const Sector& sector = level_.sectors[index];
    for (Stop stop : item.stops) {
      const std::uint32_t base =
          stop.kind == Stop::Kind::other_floor ? names_.find(stop.sector) : index;
      if (base == no_index) continue;
      if (stop.kind != Stop::Kind::absolute) stop.height -= level_.sectors[base].floor_altitude;
      stops.push_back(stop);
    }
    if (item.first_stop < 0 || item.first_stop >= std::ssize(stops)) return;
    const Stop& first = stops[item.first_stop];
    const Stop& last = *std::ranges::max_element(
        stops, {}, [&](const Stop& stop) { return std::abs(stop.height - first.height); });
    const double shift =
        first.height + (is_ceiling ? sector.ceiling_altitude : sector.floor_altitude);
    const double travel = first.is_final ? 0 : last.height - first.height;
    const std::uint32_t events =
        item.events.value_or(item.kind.starts_with("MOVE_") ? 0U : InfItem::nudge);
    const bool runs_alone =
        std::ranges::none_of(stops, [](const Stop& stop) { return stop.delay < 0; });

    std::vector<std::uint32_t> sectors{index};
    for (const std::string& slave : item.slaves) sectors.push_back(names_.find(slave));
    std::erase(sectors, no_index);
    for (const std::uint32_t each : sectors) {
      motions_.push_back(
          {.sector = each,
           .is_ceiling = is_ceiling,
           .from = shift * texels_per_unit,
           .to = (shift + travel) * texels_per_unit,
           .speed = item.speed.value_or(speed) * texels_per_unit,
           .wait = last.delay,
           .works_by_hand = runs_alone || (events & (InfItem::entry | InfItem::nudge)) != 0,
           .toggles = std::ranges::none_of(stops, &Stop::is_final),
           .is_car = item.kind == "MOVE_FC"});
    }
  }

  const Level& level_;
  SectorNames names_;
  std::vector<Motion> motions_;
};

world::Trigger::Activation activation_of(const InfItem& item, const Wall& wall) {
  using enum world::Trigger::Activation;
  const std::uint32_t events = item.events.value_or(~0U);
  const bool is_switch = !item.kind.empty() && item.kind != "STANDARD";
  if ((events & InfItem::crossing) != 0 && wall.adjoin >= 0 && !is_switch) return walk;
  return (events & (InfItem::nudge | InfItem::crossing)) == 0 &&
                 (events & (InfItem::shot | InfItem::explosion)) != 0
             ? shoot
             : use;
}

}  // namespace

std::vector<Motion> motions_of(const Level& level, std::span<const InfItem> items) {
  return ElevatorReader(level).read(items);
}

void add_signals(const Level& level, std::span<const InfItem> items, world::Wiring& wiring) {
  const SectorNames names(level);
  std::uint32_t last_channel = size32(level.sectors);
  for (const InfItem& item : items) {
    const std::uint32_t sector = names.find(item.sector);
    if (sector == no_index) continue;
    const std::uint32_t channel = item.is_elevator ? sector : ++last_channel;
    for (const auto* receivers : {&item.clients, &item.slaves}) {
      for (const std::string& name : *receivers) {
        if (names.find(name) != no_index) wiring.add_relay(channel, names.find(name));
      }
    }
    if (item.is_elevator) {
      // One that a player sets off passes that on.
      if (!item.clients.empty() && (item.events.value_or(0) & InfItem::entry) != 0)
        wiring.add_plate(channel, sector, true);
      continue;
    }
    const std::vector<Wall>& walls = level.sectors[sector].walls;
    if (item.events == 0U) {
      wiring.add_relay(sector, channel);
    } else if (!item.wall) {
      wiring.add_plate(channel, sector, item.kind != "SINGLE");
    } else if (*item.wall >= 0 && *item.wall < std::ssize(walls)) {
      const Wall& wall = walls[*item.wall];
      wiring.add_switch(channel, sector,
                        {in_plan(place_of(wall.left)), in_plan(place_of(wall.right))},
                        activation_of(item, wall), item.kind != "SINGLE");
    }
  }
}

}  // namespace sectorkit::jedi
