#include "world/mend.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "world/sector_finder.hpp"
#include "world/shapes.hpp"

namespace sectorkit::world {
namespace {

using geometry::Wide;

constexpr Flaw::Kind backward_sector{"backward sector", "has walls that run the wrong way round"};
constexpr Flaw::Kind zero_area_sector{"zero-area sector", "has no area", true};
constexpr Flaw::Kind zero_length_wall{"zero-length wall", "has no length"};
constexpr Flaw::Kind unreturned_link{"unreturned link",
                                     "leads into a sector that has no wall leading back there"};
constexpr Flaw::Kind zero_width_passage{"zero-width passage",
                                        "leads into a sector that has no width there", true};

/// Through how many sectors without width one link is followed. They may form a ring.
constexpr int max_hops = 8;
constexpr double frame_thickness = 1;

/// A directed line, the same for all walls that lie on it.
struct Line {
  Point direction;
  Wide offset = 0;

  Line(Point from, Point to) : direction(to - from) {
    const std::int64_t divisor = std::max<std::int64_t>(1, std::gcd(direction.x, direction.y));
    direction = {direction.x / divisor, direction.y / divisor};
    offset = cross(direction, from);
  }
  [[nodiscard]] Wide along(Point place) const { return dot(direction, place); }
  auto operator<=>(const Line&) const = default;
};

Wide clockwise_area(const Sector& sector) {
  Wide area = 0;
  for (const Wall& wall : sector.walls) area += cross(wall.to, wall.from);
  return area;
}

/// Whether every stretch of wall has another that runs back over it. The area alone cannot tell:
/// a figure of eight may have none.
bool encloses_nothing(const Sector& sector) {
  std::map<std::pair<Point, Point>, int> balance;
  for (const Wall& wall : sector.walls) {
    const Point direction =
        Line(std::min(wall.from, wall.to), std::max(wall.from, wall.to)).direction;
    ++balance[{wall.from, direction}];
    --balance[{wall.to, direction}];
  }
  return std::ranges::all_of(balance, [](const auto& entry) { return entry.second == 0; });
}

/// Finds a sector's walls by where they lie.
class WallIndex {
 public:
  explicit WallIndex(const World& world) {
    std::vector<Entry> entries;
    for (const Sector& sector : world.sectors) {
      entries.clear();
      for (const Wall& wall : sector.walls) {
        const Line line(wall.from, wall.to);
        if (wall.from != wall.to) entries.push_back({{line, line.along(wall.to)}, &wall});
      }
      std::ranges::stable_sort(entries, {}, &Entry::end);
      sectors_.push_back(entries);
    }
  }

  /// The first wall of `sector` that runs along some of the way from `from` to `to`, or null.
  [[nodiscard]] const Wall* first_along(std::uint32_t sector, Point from, Point to) const {
    const Line line(from, to);
    const std::span<const Entry> entries = sectors_[sector];
    const auto found =
        std::ranges::upper_bound(entries, std::pair(line, line.along(from)), {}, &Entry::end);
    if (found == entries.end() || found->end.first != line) return nullptr;
    return line.along(found->wall->from) < line.along(to) ? found->wall : nullptr;
  }

 private:
  struct Entry {
    std::pair<Line, Wide> end;
    const Wall* wall = nullptr;
  };

  Lists<Entry> sectors_;
};

/// Leads links through the stretches where a sector's two sides lie on each other.
class PassageJoiner {
 public:
  PassageJoiner(World& world, const WallIndex& index) : world_(world), index_(index) {}

  /// The walls that stand for `wall`; none if it can stay as it is.
  std::vector<Wall> join(const Sector& sector, const Wall& wall) {
    pieces_.clear();
    changed_ = false;
    follow(sector, wall, 0);
    return changed_ ? pieces_ : std::vector<Wall>();
  }

 private:
  void follow(const Sector& sector, Wall rest, int hops) {
    const Line line(rest.from, rest.to);
    const auto cut_at = [&](Point place) {
      Wall piece = rest;
      piece.to = rest.from = place;
      return piece;
    };
    while (rest.neighbour != no_index && rest.from != rest.to && hops < max_hops) {
      const Wall* const far = index_.first_along(rest.neighbour, rest.from, rest.to);
      if (far == nullptr || has_width(rest.neighbour, *far, rest)) break;
      if (line.along(far->from) > line.along(rest.from)) pieces_.push_back(cut_at(far->from));
      const Wall piece = cut_at(line.along(far->to) < line.along(rest.to) ? far->to : rest.to);
      changed_ = true;
      follow(sector, passed_through(sector, piece, *far), hops + 1);
    }
    if (rest.from != rest.to) pieces_.push_back(rest);
  }

  /// Two sides on each other may also be a slit, with the sector all around it.
  bool has_width(std::uint32_t sector, const Wall& far, const Wall& near) {
    if (!finder_) finder_.emplace(world_);
    const Line line(near.from, near.to);
    const Vec3 from = in_space(line.along(far.from) > line.along(near.from) ? far.from : near.from);
    const Vec3 to = in_space(line.along(far.to) < line.along(near.to) ? far.to : near.to);
    const Vec3 behind = (from + to) * 0.5 - right_of(normalized(to - from)) * (1.0 / 256);
    return std::ranges::binary_search(finder_->at(in_plan(behind)), sector);
  }

  Wall passed_through(const Sector& sector, Wall near, const Wall& far) {
    const Sector& between = world_.sectors[near.neighbour];
    near.neighbour = far.neighbour;
    near.blocks |= far.blocks;
    if (far.neighbour == no_index || near.middle.look == Look::none) near.middle = far.middle;
    if (far.neighbour == no_index) return near;

    // What the sector between takes from the opening stays as a thin frame.
    const Sector& beyond = world_.sectors[far.neighbour];
    const auto is_above = [&](const Flat& a, const Flat& b) {
      return a.plane.at(near.from) > b.plane.at(near.from) ||
             a.plane.at(near.to) > b.plane.at(near.to);
    };
    if (is_above(between.floor, beyond.floor) && is_above(between.floor, sector.floor)) {
      add_frame(near, sector.floor.plane, between.floor.plane, near.lower);
    }
    if (is_above(beyond.ceiling, between.ceiling) && is_above(sector.ceiling, between.ceiling)) {
      add_frame(near, between.ceiling.plane, sector.ceiling.plane, near.upper);
    }
    if (!is_above(between.floor, sector.floor)) near.lower = far.lower;
    if (!is_above(sector.ceiling, between.ceiling)) near.upper = far.upper;
    return near;
  }

  /// On the wall's own side; the wall that faces it adds the other half.
  void add_frame(const Wall& wall, const Plane& bottom, const Plane& top, const Surface& surface) {
    if (surface.look == Look::sky) return;
    const Vec3 from = in_space(wall.from);
    const Vec3 to = in_space(wall.to);
    const Vec3 shift = right_of(normalized(to - from)) * (frame_thickness / 2);
    world_.solids.push_back(panel(from + shift, to + shift, frame_thickness, bottom, top, surface));
  }

  World& world_;
  const WallIndex& index_;
  std::optional<SectorFinder> finder_;
  std::vector<Wall> pieces_;
  bool changed_ = false;
};

}  // namespace

std::string describe(const Flaw& flaw) {
  std::string record;
  if (flaw.wall != no_index) record = "wall " + std::to_string(flaw.wall) + " of ";
  if (flaw.sector != no_index) record += "sector " + std::to_string(flaw.sector) + " ";
  if (flaw.sprite != no_index) record = "sprite " + std::to_string(flaw.sprite) + " ";
  return record + std::string(flaw.kind.says);
}

void MendedWorld::note(Flaw flaw) {
  if (flaw.sector != no_index && !world.sectors[flaw.sector].walls.empty()) {
    const Wall& wall = world.sectors[flaw.sector].walls[flaw.wall == no_index ? 0 : flaw.wall];
    flaw.place = (in_space(wall.from) + in_space(wall.to)) * 0.5;
  }
  flaws.push_back(flaw);
  ++world.repairs[std::string(flaw.kind.noun)];
}

void mend_sectors(MendedWorld& level) {
  std::vector<Sector>& sectors = level.world.sectors;
  std::vector<bool> is_empty(sectors.size());
  for (std::uint32_t s = 0; s < sectors.size(); ++s) {
    const Wide area = clockwise_area(sectors[s]);
    is_empty[s] = area == 0 && encloses_nothing(sectors[s]);
    if (is_empty[s]) level.note({zero_area_sector, s});
    if (area >= 0) continue;
    level.note({backward_sector, s});
    for (Wall& wall : sectors[s].walls) std::swap(wall.from, wall.to);
  }

  // The index points at the walls, so they change only when all are judged.
  const WallIndex index(level.world);
  PassageJoiner joiner(level.world, index);
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Wall>> replacements;
  for (std::uint32_t s = 0; s < sectors.size(); ++s) {
    for (std::uint32_t w = 0; w < sectors[s].walls.size() && !is_empty[s]; ++w) {
      const Wall& wall = sectors[s].walls[w];
      if (wall.from == wall.to) {
        level.note({zero_length_wall, s, w});
        replacements[{s, w}] = {};
      } else if (wall.neighbour != no_index) {
        const Wall* const back = index.first_along(wall.neighbour, wall.to, wall.from);
        if (back == nullptr || back->neighbour != s) level.note({unreturned_link, s, w});
        std::vector<Wall> pieces = joiner.join(sectors[s], wall);
        if (pieces.empty()) continue;
        if (!is_empty[wall.neighbour]) level.note({zero_width_passage, s, w});
        replacements[{s, w}] = std::move(pieces);
      }
    }
  }

  // A sector's walls may be in any order. Going backwards keeps the earlier ones in their places.
  for (auto entry = replacements.rbegin(); entry != replacements.rend(); ++entry) {
    std::vector<Wall>& walls = sectors[entry->first.first].walls;
    walls[entry->first.second] = walls.back();
    walls.pop_back();
    walls.insert(walls.end(), entry->second.begin(), entry->second.end());
  }
  for (std::size_t s = 0; s < sectors.size(); ++s) {
    if (is_empty[s]) sectors[s].walls.clear();
  }
}

}  // namespace sectorkit::world
