#include "support/random_level.hpp"

#include <algorithm>
#include <random>

#include "support/map_builder.hpp"

namespace sectorkit::test {
namespace {

constexpr int cell = 64;

class Generator {
 public:
  explicit Generator(std::uint32_t seed)
      : random_(seed), columns_(3 + below(6)), rows_(2 + below(5)) {}

  doom::Level make(Oddity oddity) {
    draw_cells(oddity == Oddity::none && below(2) == 0);
    for (int i = below(5); oddity != Oddity::none && i >= 0; --i) add_trick();
    for (int i = below(3); oddity == Oddity::crossings && i >= 0; --i) {
      const auto [back, front] = any_sides();
      const Spot to = any_spot(1);
      map_.line(any_spot(1), to, front, back);
    }
    return map_.finish();
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }

  SectorId new_sector() {
    const int floor = below(3) == 0 ? 0 : 32 * below(8);
    return map_.sector(floor, below(3) == 0 ? 256 : floor + 32 * below(6));
  }

  SectorId any_sector() { return below(static_cast<int>(map_.level().sectors.size())); }

  /// A back, perhaps none, and a front. Compilers differ in the order of a call's arguments.
  std::array<SectorId, 2> any_sides() {
    return {below(2) == 0 ? any_sector() : no_index, any_sector()};
  }

  Spot any_spot(int step) {
    return {1.0 * step * below(columns_ * cell / step + 1),
            1.0 * step * below(rows_ * cell / step + 1)};
  }

  /// Each cell is two triangles. Each of those is solid, a new sector, or part of a recent one.
  void draw_cells(bool is_warped) {
    const int solid_percent = 10 + below(35);
    const int new_percent = 15 + below(70);
    SectorId latest = new_sector();
    const auto pick = [&] {
      if (below(100) < solid_percent) return no_index;
      if (below(100) < new_percent) latest = new_sector();
      return below(10) == 0 ? any_sector() : latest;
    };
    std::map<std::pair<int, int>, Spot> spots;
    for (int y = 0; y <= rows_; ++y) {
      for (int x = 0; x <= columns_; ++x) {
        const auto shift = [&] { return is_warped ? 8.0 * (below(3) - 1) : 0; };
        spots[{x, y}] = {x * cell + shift(), y * cell + shift()};
      }
    }
    using Node = std::pair<int, int>;
    std::map<std::pair<Node, Node>, SectorId> on_right;
    for (int y = 0; y < rows_; ++y) {
      for (int x = 0; x < columns_; ++x) {
        std::array<Node, 4> clockwise{{{x, y}, {x, y + 1}, {x + 1, y + 1}, {x + 1, y}}};
        std::rotate(clockwise.begin(), clockwise.begin() + below(2), clockwise.end());
        const auto [a, b, c, d] = clockwise;
        const SectorId first = pick();
        const SectorId second = below(3) == 0 ? pick() : first;
        on_right[{a, b}] = on_right[{b, c}] = on_right[{c, a}] = first;
        on_right[{a, c}] = on_right[{c, d}] = on_right[{d, a}] = second;
      }
    }
    for (const auto& [ends, front] : on_right) {
      const auto other = on_right.find({ends.second, ends.first});
      const SectorId back = other == on_right.end() ? no_index : other->second;
      const bool is_thin_wall = back != no_index && front != no_index && (front + back) % 9 == 0;
      if (front == no_index || (front == back && below(16) != 0)) continue;
      if (is_thin_wall || back == no_index) {
        map_.line(spots[ends.first], spots[ends.second], front);
      } else if (front <= back) {
        map_.line(spots[ends.first], spots[ends.second], front, back);
      }
    }
  }

  void add_trick() {
    doom::Level& level = map_.level();
    if (level.linedefs.empty()) return;
    const auto line = level.linedefs.begin() + below(static_cast<int>(level.linedefs.size()));
    const Spot at = any_spot(cell / 4);
    const double size = cell / 4.0 * (1 + below(6));
    switch (below(7)) {
      case 0:
        level.linedefs.erase(line);
        break;
      case 1:
        level.sidedefs[line->front].sector = any_sector();
        break;
      case 2:
        line->flags ^= doom::Linedef::two_sided;
        break;
      case 3:
      case 4: {
        const SectorId inside = new_sector();
        const SectorId outside = below(2) == 0 ? inside : any_sector();
        const std::vector<Spot> corners = box(at, {at.x + size, at.y + size});
        for (int i = 0; i < 4; ++i) map_.line(corners[i], corners[(i + 1) % 4], inside, outside);
        break;
      }
      default:
        const Spot to{at.x + size * (below(3) - 1), at.y + size * (below(3) - 1)};
        const auto [back, front] = any_sides();
        map_.line(at, to, front, back);
    }
  }

  std::mt19937 random_;
  int columns_;
  int rows_;
  MapBuilder map_;
};

}  // namespace

doom::Level random_level(std::uint32_t seed, Oddity oddity) { return Generator(seed).make(oddity); }

}  // namespace sectorkit::test
