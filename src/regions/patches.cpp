// Arranges the level's sectors together with the grid's rows and columns. A union-find then joins
// the faces of one cell across open edges, and each set that results is a patch. Sight costs the
// most among thousands of thin pillars, which hide little from a whole region. So where there are
// that many, they count as open.

#include "regions/patches.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "base/sorted.hpp"
#include "world/openings.hpp"

namespace sectorkit::regions {
namespace {

using geometry::Arrangement;

world::Sector rectangle(Vec3 low, Vec3 high) {
  const std::array corners{low, Vec3{low.x, high.y}, high, Vec3{high.x, low.y}};
  world::Sector sector;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    sector.walls.push_back({in_plan(corners[i]), in_plan(corners[(i + 1) % corners.size()])});
  }
  return sector;
}

/// A level's plan under a grid. The grid's columns and then its rows are laid over the level as
/// further sectors, so that each face knows its cell without rounding.
class Overlay {
 public:
  Overlay(const world::World& world, const Grid& grid)
      : grid_(grid),
        first_column_(size32(world.sectors)),
        sectors_(with_strips(world.sectors, grid)),
        plan_(sectors_, world.where) {}

  [[nodiscard]] const world::SectorArrangement& plan() const { return plan_; }

  /// The level's own sectors over a face.
  [[nodiscard]] std::span<const std::uint32_t> sectors_of(std::uint32_t face) const {
    const std::span<const std::uint32_t> all = plan_.sectors_of(face);
    return {all.begin(), std::ranges::lower_bound(all, first_column_)};
  }

  /// For a face that has sectors.
  [[nodiscard]] std::uint32_t cell_of(std::uint32_t face) const {
    const std::span<const std::uint32_t, 2> strips = plan_.sectors_of(face).last<2>();
    return grid_.index(static_cast<int>(strips[0] - first_column_),
                       static_cast<int>(strips[1] - first_column_) - grid_.width);
  }

 private:
  static std::vector<world::Sector> with_strips(std::vector<world::Sector> sectors,
                                                const Grid& grid) {
    for (int column = 0; column < grid.width; ++column) {
      sectors.push_back(rectangle(grid.corner(column, 0), grid.corner(column + 1, grid.height)));
    }
    for (int row = 0; row < grid.height; ++row) {
      sectors.push_back(rectangle(grid.corner(0, row), grid.corner(grid.width, row + 1)));
    }
    return sectors;
  }

  Grid grid_;
  std::uint32_t first_column_;
  std::vector<world::Sector> sectors_;
  world::SectorArrangement plan_;
};

std::vector<bool> find_sectors_that_look_out(const world::World& world,
                                             const world::SectorArrangement& plan) {
  std::vector<bool> looks_out(world.sectors.size());
  for (std::uint32_t sector = 0; sector < world.sectors.size(); ++sector) {
    for (std::uint32_t wall = 0; wall < world.sectors[sector].walls.size(); ++wall) {
      for (const std::uint32_t half : plan.path_of(sector, wall)) {
        if (!std::ranges::binary_search(plan.sectors_beside(half), sector)) {
          looks_out[sector] = true;
        }
      }
    }
  }
  return looks_out;
}

/// Thin pillars stay walls as long as they have no more sides than this, in all.
constexpr std::size_t most_pillar_sides = 8192;

/// Walls that hang together.
struct WallGroup {
  Box2 box;
  double solid_area = 0;  ///< Doubled, and negative if they enclose open space.
  std::uint32_t patch = no_index;
  bool meets_several = false;  ///< Patches.

  [[nodiscard]] bool is_thin_pillar(double cell_size) const {
    return solid_area > 0 && std::max(box.width(), box.height()) <= cell_size / 4;
  }
};

/// Per half-edge of a wall, its group.
class WallGroups {
 public:
  WallGroups(const Arrangement& lines, const std::vector<bool>& is_open,
             std::span<const std::uint32_t> patch_of)
      : lines_(lines), vertices_(size32(lines.vertices)), groups_(lines.vertices.size()) {
    const auto for_each_face_of_wall = [&](const auto& visit) {
      for (std::uint32_t half = 0; half < lines.faces.size(); ++half) {
        if (!is_open[half / 2] && patch_of[lines.faces[half]] != no_index) visit(half);
      }
    };
    for_each_face_of_wall([&](std::uint32_t half) {
      vertices_.join(lines.origins[half], lines.origins[Arrangement::twin(half)]);
    });
    for_each_face_of_wall([&](std::uint32_t half) {
      WallGroup& group = of(half);
      const std::uint32_t patch = patch_of[lines.faces[half]];
      group.box.add(in_units(lines.from(half)));
      group.solid_area += cross(in_units(lines.from(half)), in_units(lines.to(half)));
      group.meets_several |= group.patch != no_index && group.patch != patch;
      group.patch = patch;
    });
  }

  [[nodiscard]] WallGroup& of(std::uint32_t half) {
    return groups_[vertices_.find(lines_.origins[half])];
  }

 private:
  const Arrangement& lines_;
  DisjointSets vertices_;
  std::vector<WallGroup> groups_;
};

}  // namespace

Patches::Patches(const world::World& world, const Grid& grid) : plan{.where = world.where} {
  const Overlay overlay(world, grid);
  const Arrangement& lines = overlay.plan().lines();
  looks_out = find_sectors_that_look_out(world, overlay.plan());

  std::vector<bool> is_open(lines.faces.size() / 2);
  DisjointSets pieces(lines.face_count);
  for (std::uint32_t half = 0; half < lines.faces.size(); ++half) {
    const std::uint32_t here = lines.faces[half];
    if (!lets_through(overlay.plan(), overlay.sectors_of(here), half)) continue;
    is_open[half / 2] = true;
    const std::uint32_t there = lines.faces[Arrangement::twin(half)];
    if (overlay.cell_of(here) == overlay.cell_of(there)) pieces.join(here, there);
  }

  std::vector<std::uint32_t> patch_of(lines.face_count, no_index);
  std::vector<std::pair<std::uint32_t, Member>> entries;
  for (std::uint32_t face = 0; face < lines.face_count; ++face) {
    if (overlay.sectors_of(face).empty()) continue;
    const std::uint32_t first = pieces.find(face);
    patch_of[face] = first == face ? plan.area_count++ : patch_of[first];
    for (const std::uint32_t sector : overlay.sectors_of(face)) {
      entries.push_back({overlay.cell_of(face), {sector, patch_of[face]}});
    }
  }
  sort_without_repeats(entries);
  members = {grid.size(), entries};

  WallGroups walls(lines, is_open, patch_of);
  const auto is_of_pillar = [&](std::uint32_t half) {
    return !is_open[half / 2] && walls.of(half).is_thin_pillar(grid.cell_size);
  };
  std::size_t pillar_sides = 0;
  for (std::uint32_t half = 0; half < lines.faces.size(); half += 2)
    pillar_sides += static_cast<std::size_t>(is_of_pillar(half));

  boxes.resize(plan.area_count);
  for (std::uint32_t half = 0; half < lines.faces.size(); ++half) {
    const std::uint32_t front = patch_of[lines.faces[half]];
    const std::uint32_t back = patch_of[lines.faces[Arrangement::twin(half)]];
    if (front != no_index) boxes[front].add(in_units(lines.from(half)));
    const bool is_seen_through = pillar_sides > most_pillar_sides && is_of_pillar(half);
    // Within one patch, such a pillar need not even be drawn.
    if (is_seen_through && !walls.of(half).meets_several) continue;
    const bool is_wall = !is_open[half / 2] && !is_seen_through;
    if (half % 2 == 0 && (front != back || (is_wall && front != no_index))) {
      plan.lines.push_back({{lines.from(half), lines.to(half)}, front, back, is_wall});
    }
  }
}

}  // namespace sectorkit::regions
