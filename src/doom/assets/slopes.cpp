#include "doom/assets/slopes.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "doom/assets/surfaces.hpp"
#include "doom/map/ids.hpp"
#include "geometry/heading.hpp"
#include "world/sector_finder.hpp"

namespace sectorkit::doom {
namespace {

using geometry::Point;
using world::Vec3;

constexpr int plane_copy = 118;
constexpr int plane_align = 181;
/// In Doom's format, these stand for Plane_Align with the arguments below.
constexpr int first_doom_align = 340;
constexpr std::array<std::array<int, 2>, 8> doom_aligns{
    {{1, 0}, {0, 1}, {1, 1}, {2, 0}, {0, 2}, {2, 2}, {2, 1}, {1, 2}}};

// Things for floors. The next number does the same for ceilings.
constexpr int vertex_height = 1504;
constexpr int slope_to_here = 9500;
constexpr int tilt = 9502;
constexpr int copy_slope = 9510;

/// Tilts either all floors or all ceilings.
class Sloper {
 public:
  Sloper(world::World& world, const Level& level, bool is_ceiling)
      : world_(world), level_(level), is_ceiling_(is_ceiling), which_(is_ceiling ? 1 : 0) {}

  void run() {
    if (level_.format == Format::udmf) read_planes();
    for (const Linedef& line : level_.linedefs) align(line);
    if (!level_.has_hexen_specials()) return;
    for (const Thing& thing : level_.things) {
      if (thing.type == tilt + which_) tilt_at(thing);
      if (thing.type == slope_to_here + which_) slope_to(thing);
    }
    for (const Thing& thing : level_.things) {
      if (thing.type == copy_slope + which_) copy(thing.args[0], sector_at(thing.at));
    }
    use_vertex_heights();
    for (const Linedef& line : level_.linedefs) {
      if (line.special == plane_copy) copy_across(line);
    }
  }

 private:
  world::Plane& plane(std::uint32_t sector) {
    return (is_ceiling_ ? world_.sectors[sector].ceiling : world_.sectors[sector].floor).plane;
  }
  [[nodiscard]] double stored_height(std::uint32_t sector) const {
    return is_ceiling_ ? level_.sectors[sector].ceiling : level_.sectors[sector].floor;
  }
  std::uint32_t sector_at(Point place) {
    if (!finder_) finder_.emplace(world_);
    const std::vector<std::uint32_t> sectors = finder_->at(place);
    return sectors.empty() ? no_index : sectors[0];
  }

  /// A plane that is as good as upright is ignored.
  void set(std::uint32_t sector, Vec3 normal, Vec3 through) {
    if (!(std::abs(normal.z) > 1e-3 * length(normal)) || !(std::abs(through.z) < 1e9)) return;
    plane(sector) = {dot(normal, through) / normal.z, 0 - normal.x / normal.z,
                     0 - normal.y / normal.z};
  }
  void set(std::uint32_t sector, Vec3 a, Vec3 b, Vec3 c) { set(sector, cross(b - a, c - a), a); }

  void read_planes() {
    const std::string key = is_ceiling_ ? "ceilingplane_" : "floorplane_";
    for (std::uint32_t sector = 0; sector < level_.sectors.size(); ++sector) {
      const Fields fields = level_.fields_of(level_.sectors[sector].more);
      const Vec3 normal{number_or(fields, key, 0, "a"), number_or(fields, key, 0, "b"),
                        number_or(fields, key, 0, "c")};
      if (normal.z != 0) set(sector, normal, {0, 0, -number_or(fields, key, 0, "d") / normal.z});
    }
  }

  /// The plane meets its neighbour's at the line, and keeps its height at its farthest vertex.
  void align(const Linedef& line) {
    int side = 0;
    if (level_.has_hexen_specials()) {
      if (line.special != plane_align) return;
      side = (is_ceiling_ && (line.args[1] & 3) == 0 ? line.args[0] >> 2 : line.args[which_]) & 3;
    } else if (line.special >= first_doom_align && line.special < first_doom_align + 8) {
      side = doom_aligns[line.special - first_doom_align][which_];
    }
    if ((side != 1 && side != 2) || line.front == no_index || line.back == no_index) return;
    const std::uint32_t sector = level_.sector_of(side == 1 ? line.front : line.back);
    const double height = stored_height(level_.sector_of(side == 1 ? line.back : line.front));
    const std::vector<world::Wall>& walls = world_.sectors[sector].walls;
    if (walls.empty()) return;
    const geometry::Segment hinge = level_.segment_of(line);
    const auto farthest = std::ranges::max_element(walls, {}, [&](const world::Wall& wall) {
      return std::abs(static_cast<double>(cross(hinge.to - hinge.from, wall.from - hinge.from)));
    });
    set(sector, in_space(hinge.from, height), in_space(hinge.to, height),
        in_space(farthest->from, stored_height(sector)));
  }

  void tilt_at(const Thing& thing) {
    const std::uint32_t sector = sector_at(thing.at);
    if (sector == no_index) return;
    const Vec3 pitch = geometry::heading(thing.args[0]);
    const Vec3 yaw = geometry::heading(thing.angle);
    set(sector, {pitch.x * yaw.x, pitch.x * yaw.y, pitch.y},
        in_space(thing.at, plane(sector).at(thing.at) + thing.height));
  }

  void slope_to(const Thing& thing) {
    const std::uint32_t home = sector_at(thing.at);
    if (home == no_index) return;
    if (lines_by_id_.empty()) {
      for (const Linedef& line : level_.linedefs) {
        for (const int id : ids_of(level_, line)) lines_by_id_[id].push_back(&line);
      }
    }
    const Vec3 place = in_space(thing.at, plane(home).at(thing.at) + thing.height);
    for (const Linedef* line : lines_by_id_[thing.args[0]]) {
      const geometry::Segment hinge = level_.segment_of(*line);
      const std::uint32_t sector =
          level_.sector_of(side_of(hinge.from, hinge.to, thing.at) < 0 ? line->front : line->back);
      if (sector == no_index) continue;
      set(sector, in_space(hinge.from, plane(sector).at(hinge.from)),
          in_space(hinge.to, plane(sector).at(hinge.to)), place);
    }
  }

  void use_vertex_heights() {
    std::map<Point, double> heights;
    for (const Thing& thing : level_.things) {
      if (thing.type == vertex_height + which_) heights[thing.at] = thing.height;
    }
    for (const Vertex& vertex : level_.vertices) {
      const double height = number_or(level_.fields_of(vertex.more),
                                      is_ceiling_ ? "zceiling" : "zfloor", world::unbounded);
      if (height != world::unbounded) heights[vertex.at] = height;
    }
    for (std::uint32_t sector = 0; sector < world_.sectors.size() && !heights.empty(); ++sector) {
      const std::vector<world::Wall>& walls = world_.sectors[sector].walls;
      if (walls.size() != 3 || std::ranges::none_of(walls, [&](const world::Wall& wall) {
            return heights.contains(wall.from);
          }))
        continue;
      const auto corner = [&](std::size_t i) {
        const auto height = heights.find(walls[i].from);
        return in_space(walls[i].from,
                        height == heights.end() ? stored_height(sector) : height->second);
      };
      set(sector, corner(0), corner(1), corner(2));
    }
  }

  void copy(int tag, std::uint32_t target) {
    if (tag == 0 || target == no_index) return;
    if (first_tagged_.empty()) {
      for (std::uint32_t sector = 0; sector < level_.sectors.size(); ++sector) {
        for (const int id : ids_of(level_, level_.sectors[sector]))
          first_tagged_.emplace(id, sector);
      }
    }
    if (first_tagged_.contains(tag)) plane(target) = plane(first_tagged_[tag]);
  }

  void copy_across(const Linedef& line) {
    const std::uint32_t front = level_.sector_of(line.front);
    const std::uint32_t back = level_.sector_of(line.back);
    copy(line.args[which_], front);
    copy(line.args[2 + which_], back);
    if (front == no_index || back == no_index) return;
    const int share = line.args[4] >> (2 * which_) & 3;
    if (share == 1) plane(back) = plane(front);
    if (share == 2) plane(front) = plane(back);
  }

  world::World& world_;
  const Level& level_;
  bool is_ceiling_;
  int which_;
  std::optional<world::SectorFinder> finder_;
  std::map<int, std::vector<const Linedef*>> lines_by_id_;
  std::map<int, std::uint32_t> first_tagged_;
};

}  // namespace

void add_slopes(world::World& world, const Level& level) {
  for (const bool is_ceiling : {false, true}) Sloper(world, level, is_ceiling).run();
}

}  // namespace sectorkit::doom
