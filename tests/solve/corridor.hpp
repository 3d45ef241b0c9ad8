#pragma once

#include <gtest/gtest.h>

#include "play/solve/solve.hpp"
#include "support/map_builder.hpp"

namespace sectorkit::test {

/// A level whose sectors follow each other from west to east. The player starts in the first.
class Corridor {
 public:
  static constexpr double width = 128;

  Corridor() {
    add(256);
    plan.thing({64, 64}, 1);
  }

  SectorId add(double length, int floor = 0, int ceiling = 256, int tag = 0) {
    const SectorId sector = plan.room({east, 0}, {east + length, width}, floor, ceiling);
    plan.level().sectors[sector].tag = tag;
    east += length;
    return sector;
  }
  /// A shut door, and a room behind it. Returns the door.
  SectorId door(int special, int tag = 0, int floor = 0) {
    const SectorId shut = add(16, floor, floor, tag);
    add(256, floor);
    plan.trigger(shut - 1, shut, special);
    plan.trigger(shut + 1, shut, special);
    return shut;
  }
  /// Gives a special to a sector's last north wall, and returns that.
  std::uint32_t wall(SectorId sector, int special, int tag = 0) {
    const doom::Level& level = plan.level();
    const auto found = std::find_if(level.linedefs.rbegin(), level.linedefs.rend(),
                                    [&](const doom::Linedef& line) {
                                      const geometry::Segment segment = level.segment_of(line);
                                      return level.sector_of(line.front) == sector &&
                                             segment.from.y == segment.to.y && segment.to.y > 0;
                                    });
    const auto line = static_cast<std::uint32_t>(level.linedefs.rend() - found - 1);
    set(line, special, tag);
    return line;
  }
  /// A line across a sector, which faces west.
  std::uint32_t across(SectorId sector, double x, int special, int tag = 0) {
    const std::uint32_t line = plan.line({x, width}, {x, 0}, sector, sector);
    set(line, special, tag);
    return line;
  }
  /// A last room, with an exit switch that is out of reach from the sector before.
  SectorId exit(int floor = 0) {
    const SectorId room = plan.polygon(
        {{east, 0}, {east, width}, {east + 128, width}, {east + 256, width}, {east + 256, 0}},
        floor, 256);
    east += 256;
    wall(room, 11);
    return room;
  }

  /// A closet to the south, in which a conveyor holds a doll against the shut door `gate`.
  void add_closet() {
    const auto part = [&](double west, double end, int ceiling, int tag) {
      const SectorId sector = plan.room({west, closet_y}, {end, closet_y + 64}, 0, ceiling);
      plan.level().sectors[sector].tag = tag;
      return sector;
    };
    first_belt = part(0, 64, 128, belt_tag + 1);
    gate = part(64, 72, 0, gate_tag);
    belt = part(72, 1024, 128, belt_tag);
    for (const int tag : {belt_tag, belt_tag + 1}) {
      // The north wall of a room runs east.
      const double y = closet_y - 128 - 64 * (tag - belt_tag);
      plan.room({0, y - 32}, {128, y});
      for (doom::Linedef& line : plan.level().linedefs) {
        const geometry::Segment ends = plan.level().segment_of(line);
        if (ends.from != Spot{0, y}.point() || ends.to != Spot{128, y}.point()) continue;
        line.special = 252;
        line.tag = tag;
      }
    }
    std::vector<doom::Thing>& things = plan.level().things;
    things.push_back(things[0]);
    things[0].at = Spot{32, closet_y + 32}.point();
  }
  std::uint32_t on_belt(double x, int special, int tag) {
    const SectorId sector = x < 64 ? first_belt : belt;
    const std::uint32_t line = plan.line({x, closet_y + 64}, {x, closet_y}, sector, sector);
    set(line, special, tag);
    return line;
  }

  /// Good until the next call.
  const solve::Course& course(int skill = 3) {
    course_.reset();
    machinery_.emplace(plan.level());
    return course_.emplace(*machinery_, skill);
  }
  solve::Solution solution(solve::Goal goal = {}, int skill = 3) {
    return solve::solve(course(skill), goal);
  }
  solve::Verdict verdict(solve::Goal goal = {}, int skill = 3) {
    return solution(goal, skill).verdict;
  }
  /// Of the route to the exit, if there is one.
  std::vector<std::string> steps() {
    const solve::Course& own = course();
    std::vector<std::string> texts;
    for (const solve::Step& step : steps_of(own, solve::solve(own).route.value_or(solve::Route{})))
      texts.push_back(step.text);
    return texts;
  }

  static constexpr double closet_y = -1024;
  static constexpr int gate_tag = 90;
  static constexpr int belt_tag = 91;
  SectorId first_belt = no_index;
  SectorId gate = no_index;
  SectorId belt = no_index;
  MapBuilder plan;
  double east = 0;

 private:
  void set(std::uint32_t line, int special, int tag) {
    plan.level().linedefs[line].special = special;
    plan.level().linedefs[line].tag = tag;
  }

  std::optional<play::Machinery> machinery_;
  std::optional<solve::Course> course_;
};

}  // namespace sectorkit::test
