#pragma once

#include <random>

#include "support/map_builder.hpp"

namespace sectorkit::test {

/// A random level of square tiles, each a sector or solid rock.
struct Tiles {
  static constexpr int columns = 5;
  static constexpr int rows = 3;
  static constexpr int count = columns * rows;
  static constexpr int side = 128;
  static constexpr int ceiling = 256;

  /// `remote` is a shut door and `bars` an open one. A `block` is a floor that may sink.
  enum class Kind { rock, plain, door, locked, lift, remote, bars, block };
  /// A line between two plain tiles, which works once unless it teleports.
  struct Wire {
    int front = 0;
    int back = 0;
    int target = 0;  ///< A tile, whose kind decides what happens. A plain one is teleported to.
  };

  explicit Tiles(std::uint32_t seed) : random_(seed) {
    for (int i = 0; i < count; ++i) {
      floors[i] = std::array{0, 0, 0, 24, 24, 48}[below(6)];
      // What moves has no neighbour that does, so its heights do not depend on the order of play.
      const bool may_move = (i % columns + i / columns) % 2 == 1;
      kinds[i] = below(6) == 0 ? Kind::rock
                 : may_move    ? static_cast<Kind>(std::max(1, below(9) - 1))
                               : Kind::plain;
    }
    kinds[0] = kinds[count - 1] = kinds[key = 2 * below(count / 2)] = Kind::plain;
    for (int i = 0; i < count; ++i) {
      if (kinds[i] == Kind::lift || kinds[i] == Kind::block) floors[i] = 48 + 32 * below(2);
    }
    for (int i = 0; i < count; ++i) {
      if (kinds[i] != Kind::plain) continue;
      const int target = below(count);
      if (kinds[target] >= Kind::remote && i != count - 1) switches.emplace_back(i, target);
      for (const int next : neighbours(i)) {
        const int other = below(count);
        const bool acts =
            kinds[other] >= Kind::remote || (kinds[other] == Kind::plain && below(3) == 0);
        if (next > i && kinds[next] == Kind::plain && acts)
          wires.push_back(below(2) == 0 ? Wire{i, next, other} : Wire{next, i, other});
      }
    }
  }

  [[nodiscard]] static Spot middle_of(int tile) {
    const int row = tile / columns;
    return {(tile % columns + 0.5) * side, (row + 0.5) * side};
  }
  [[nodiscard]] std::vector<int> neighbours(int tile) const {
    std::vector<int> found;
    for (const int next : {tile - 1, tile + 1, tile - columns, tile + columns}) {
      if (next >= 0 && next < count && kinds[next] != Kind::rock &&
          (next % columns == tile % columns || next / columns == tile / columns))
        found.push_back(next);
    }
    return found;
  }

  /// The player starts on the first tile. The exit, and each switch, is a pillar at a tile's
  /// middle.
  [[nodiscard]] doom::Level draw() const {
    MapBuilder plan;
    std::array<SectorId, count> sectors{};
    for (int i = 0; i < count; ++i) {
      if (kinds[i] == Kind::rock) continue;
      const auto [x, y] = middle_of(i);
      const bool is_shut =
          kinds[i] == Kind::door || kinds[i] == Kind::locked || kinds[i] == Kind::remote;
      sectors[i] =
          plan.room({x - 64, y - 64}, {x + 64, y + 64}, floors[i], is_shut ? floors[i] : ceiling);
      plan.level().sectors[sectors[i]].tag = 1 + i;
      plan.thing({x - 40, y - 40}, 14);
    }
    for (int i = 0; i < count; ++i) {
      const int special = std::array{0, 0, 117, 26, 62, 0, 0, 0}[static_cast<int>(kinds[i])];
      for (const int next : special == 0 ? std::vector<int>{} : neighbours(i))
        plan.trigger(sectors[next], sectors[i], special, special == 62 ? 1 + i : 0);
    }
    for (const Wire& wire : wires) {
      const int special =
          std::array{0, 97, 0, 0, 0, 109, 110, 38}[static_cast<int>(kinds[wire.target])];
      plan.trigger(sectors[wire.front], sectors[wire.back], special, 1 + wire.target);
    }
    const auto add_pillar = [&](int tile, int special, int tag) {
      const auto [x, y] = middle_of(tile);
      plan.pillar(sectors[tile], {x - 8, y - 8}, {x + 8, y + 8});
      for (doom::Linedef& line : std::span(plan.level().linedefs).last(4)) {
        line.special = special;
        line.tag = tag;
      }
    };
    for (const auto& [tile, target] : switches)
      add_pillar(tile, std::array{0, 0, 0, 0, 0, 115, 116, 60}[static_cast<int>(kinds[target])],
                 1 + target);
    add_pillar(count - 1, 11, 0);
    plan.thing({24, 24}, 1);
    plan.thing({middle_of(key).x + 24, middle_of(key).y + 24}, 5);
    return plan.finish();
  }

  std::array<Kind, count> kinds{};
  std::array<int, count> floors{};
  std::vector<Wire> wires;
  std::vector<std::pair<int, int>> switches;  ///< Each one's tile and target. They repeat.
  int key = 0;                                ///< A tile.

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }

  std::mt19937 random_;
};

}  // namespace sectorkit::test
