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
