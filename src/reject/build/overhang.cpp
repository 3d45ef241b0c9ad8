// Finds for each sector the highest floor and the lowest ceiling that a thing in it may be set
// against: its own, and those of sectors within the thing's reach. What does not fit between them
// can stick out.

#include "reject/build/overhang.hpp"

#include <algorithm>

#include "geometry/strips.hpp"

namespace sectorkit::reject {
namespace {

using geometry::Point;
using geometry::Segment;
using play::unbounded;

/// A flying thing that is faster than it is wide can step up and keep its height for a tic.
constexpr int highest_step = 24;
/// A plane that does not crush can push a flying thing this far before it turns back.
constexpr int fastest_move = 16;
/// A plane that moves refits the things in all blockmap cells this near its sector's box.
constexpr int refit_reach = 128 + 32;

/// The highest floor and the lowest ceiling that a thing may be set against.
struct Squeeze {
  int floor = -unbounded;
  int ceiling = unbounded;

  void add(Squeeze other) {
    *this = {std::max(floor, other.floor), std::min(ceiling, other.ceiling)};
  }
};

/// A box, as its rising diagonal.
Segment box_around(Segment s, int margin) {
  const Point extra{margin * geometry::unit, margin * geometry::unit};
  return {Point{std::min(s.from.x, s.to.x), std::min(s.from.y, s.to.y)} - extra,
          Point{std::max(s.from.x, s.to.x), std::max(s.from.y, s.to.y)} + extra};
}

/// Calls `visit(i, j)` at least for each box of `first` and each of `second` that overlap.
template <class Visit>
void for_each_overlap(std::vector<Segment> first, std::span<const Segment> second, Visit visit) {
  const std::uint32_t count = size32(first);
  if (count == 0) return;
  first.insert(first.end(), second.begin(), second.end());
  const geometry::Strips strips(first);
  for (std::size_t strip = 0; strip < strips.size(); ++strip) {
    strips.for_each_close_pair(strip, [&](std::uint32_t a, std::uint32_t b) {
      if ((a < count) != (b < count)) visit(std::min(a, b), std::max(a, b) - count);
    });
  }
}

class Overhangs {
 public:
  Overhangs(const doom::Level& level, const play::HeightRanges& ranges)
      : level_(level),
        all_(ranges),
        ranges_(ranges.sectors),
        overhangs_(ranges_.size(), ranges.has_stock_things ? 0 : highest_step) {
    // Nothing tests the fit of a thing that is placed, teleported or raised from the dead.
    for (std::uint32_t i = 0; i < ranges_.size(); ++i)
      squeeze(i, in_sector(i), ranges.largest_thing.height);
    if (ranges.largest_thing.radius >= unbounded) return;
    for (const doom::Linedef& line : level.linedefs) lines_.push_back(level.segment_of(line));
    add_moving_neighbours();
    add_placed_things();
  }

  [[nodiscard]] int of_sector(std::size_t sector) const { return overhangs_[sector]; }

 private:
  void squeeze(std::uint32_t sector, Squeeze between, int height) {
    const int above = between.floor + height - ranges_[sector].ceiling.least;
    const int below = ranges_[sector].floor.most - (between.ceiling - height);
    overhangs_[sector] = std::max({overhangs_[sector], above, below});
  }

  [[nodiscard]] Squeeze in_sector(std::uint32_t sector) const {
    return {ranges_[sector].floor.most, ranges_[sector].ceiling.least};
  }

  template <class Visit>
  void for_each_side(std::uint32_t linedef, Visit visit) const {
    for (const std::uint32_t side :
         {level_.linedefs[linedef].front, level_.linedefs[linedef].back}) {
      if (side != no_index) visit(level_.sector_of(side));
    }
  }

  [[nodiscard]] bool moves(std::uint32_t sector) const {
    return !ranges_[sector].floor.is_fixed() || !ranges_[sector].ceiling.is_fixed();
  }

  [[nodiscard]] Squeeze at_line(std::uint32_t linedef) const {
    Squeeze both;
    if (level_.linedefs[linedef].back == no_index) return both;
    for_each_side(linedef, [&](std::uint32_t sector) { both.add(in_sector(sector)); });
    return both;
  }

  /// A thing that fitted can be squeezed between a moving plane and anything else under its box.
  void add_moving_neighbours() {
    std::vector<Segment> boxes;
    std::vector<std::uint32_t> moved;
    for (std::uint32_t i = 0; i < lines_.size(); ++i) {
      for_each_side(i, [&](std::uint32_t sector) {
        if (!moves(sector) || level_.linedefs[i].back == no_index) return;
        boxes.push_back(box_around(lines_[i], all_.largest_thing.radius));
        moved.push_back(sector);
      });
    }
    for_each_overlap(boxes, lines_, [&](std::uint32_t box, std::uint32_t linedef) {
      const std::uint32_t mover = moved[box];
      const play::SectorRange& range = ranges_[mover];
      const Squeeze moving{range.floor.is_fixed() ? -unbounded : range.floor.most,
                           range.ceiling.is_fixed() ? unbounded : range.ceiling.least};
      for_each_side(linedef, [&](std::uint32_t sector) {
        const int before = overhangs_[sector];
        squeeze(sector, moving, all_.largest_thing.height);
        if (!all_.crushes[mover])
          overhangs_[sector] = std::max(before, std::min(overhangs_[sector], fastest_move));
      });
      if (all_.crushes[mover]) squeeze(mover, at_line(linedef), all_.largest_thing.height);
    });
  }

  /// A thing that was put down across a ledge stays there until a plane nearby moves.
  void add_placed_things() {
    std::vector<std::optional<Segment>> bounds(ranges_.size());
    for (std::uint32_t i = 0; i < lines_.size(); ++i) {
      for_each_side(i, [&](std::uint32_t sector) {
        if (!moves(sector)) return;
        const Segment box = box_around(lines_[i], refit_reach);
        const Segment old = bounds[sector].value_or(box);
        bounds[sector] = {{std::min(old.from.x, box.from.x), std::min(old.from.y, box.from.y)},
                          {std::max(old.to.x, box.to.x), std::max(old.to.y, box.to.y)}};
      });
    }
    std::vector<Segment> near_movers;
    for (const std::optional<Segment>& box : bounds) {
      if (box) near_movers.push_back(*box);
    }
    std::vector<Segment> places;
    for (const doom::Thing& thing : level_.things) places.push_back({thing.at, thing.at});
    std::vector<bool> is_near(places.size());
    std::vector<Segment> boxes;
    std::vector<int> heights;
    for_each_overlap(near_movers, places, [&](std::uint32_t, std::uint32_t thing) {
      if (is_near[thing] || all_.things[thing].height == 0) return;
      is_near[thing] = true;
      boxes.push_back(box_around(places[thing], all_.things[thing].radius));
      heights.push_back(all_.things[thing].height);
    });

    std::vector<Squeeze> things(boxes.size());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> touches;
    for_each_overlap(boxes, lines_, [&](std::uint32_t box, std::uint32_t linedef) {
      things[box].add(at_line(linedef));
      touches.emplace_back(box, linedef);
    });
    for (const auto& touch : touches) {
      for_each_side(touch.second, [&](std::uint32_t sector) {
        squeeze(sector, things[touch.first], heights[touch.first]);
      });
    }
  }

  const doom::Level& level_;
  const play::HeightRanges& all_;
  std::span<const play::SectorRange> ranges_;
  std::vector<int> overhangs_;
  std::vector<Segment> lines_;
};

}  // namespace

std::vector<sight::AreaHeights> with_overhangs(const doom::Level& level,
                                               const play::HeightRanges& ranges) {
  const Overhangs overhangs(level, ranges);
  std::vector<sight::AreaHeights> heights;
  for (std::size_t i = 0; i < ranges.sectors.size(); ++i) {
    const auto [floor, ceiling] = ranges.sectors[i];
    heights.push_back({floor, ceiling, overhangs.of_sector(i)});
  }
  return heights;
}

}  // namespace sectorkit::reject
