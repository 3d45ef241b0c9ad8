// Cuts the level's open space into patches along the grid, and finds which patches see each other.
// That gives what a camera in each block of cells must draw. The blocks are then grouped into
// regions, and a region's mask is the union of what its blocks draw.

#include <fmt/core.h>

#include <algorithm>

#include "base/sorted.hpp"
#include "regions/cover.hpp"
#include "regions/grouping.hpp"
#include "regions/layouts.hpp"
#include "regions/patches.hpp"
#include "sectorkit/error.hpp"
#include "sight/plan/visibility.hpp"

namespace sectorkit::regions {
namespace {

/// Pairs of a cell and a patch.
using CellPatchPairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// Time and memory grow with the square of this.
constexpr double most_floor_cells = 16384;
constexpr std::size_t most_patches = 65536;
constexpr double most_viewpoints = 100e6;
/// A cell with a floor counts for this many in a wall, where the camera seldom is.
constexpr std::uint32_t floor_weight = 16;

/// Each cell with its own patches.
CellPatchPairs own_patches(const Patches& patches) {
  CellPatchPairs pairs;
  for (std::uint32_t cell = 0; cell < patches.members.size(); ++cell) {
    for (const Patches::Member member : patches.members[cell]) {
      pairs.emplace_back(cell, member.patch);
    }
  }
  return pairs;
}

/// Refuses from the patches' sizes alone, before `viewpoints_of` takes the memory.
void check_viewpoints(const Patches& patches, const Grid& grid, double margin) {
  double count = 0;
  for (const Box2& box : patches.boxes) {
    count += (box.width() + 2 * margin) * (box.height() + 2 * margin);
  }
  if (count <= most_viewpoints * grid.cell_size * grid.cell_size) return;
  throw InputError(patches.plan.where,
                   "the margin passes the limit of 100 million pairs of a cell and a piece; use a "
                   "larger cell size or a smaller margin");
}

/// Where the player may be, for a camera in each cell.
CellPatchPairs viewpoints_of(const Patches& patches, const Grid& grid, double margin) {
  CellPatchPairs pairs = own_patches(patches);
  for (std::uint32_t patch = 0; patch < patches.boxes.size(); ++patch) {
    const auto& [west, south, east, north] = patches.boxes[patch];
    const std::array outline{Vec3{west, south}, Vec3{west, north}, Vec3{east, north},
                             Vec3{east, south}};
    for_each_cell(grid, outline, margin + without_grazed,
                  [&](std::uint32_t cell) { pairs.emplace_back(cell, patch); });
  }
  sort_without_repeats(pairs);
  return pairs;
}

/// Where each cell shows: in its own patches, which may hold objects, and in all that its triangles
/// reach into.
CellPatchPairs showings_of(const Patches& patches, const Grid& grid, const MeshedLevel& meshed,
                           std::span<const std::uint32_t> homes) {
  CellPatchPairs pairs = own_patches(patches);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    const Triangle& triangle = meshed.triangles[i];
    const bool is_anywhere = triangle.sector == no_index || patches.looks_out[triangle.sector];
    for_each_cell(grid, triangle.corners, with_grazed, [&](std::uint32_t cell) {
      if (cell == homes[i]) return;
      for (const Patches::Member member : patches.members[cell]) {
        if (is_anywhere || member.sector == triangle.sector)
          pairs.emplace_back(homes[i], member.patch);
      }
    });
  }
  sort_without_repeats(pairs);
  return pairs;
}

/// Square blocks of a grid's cells: single cells, unless those are too many for sight.
class Blocks {
 public:
  Blocks(const MeshedLevel& meshed, const Grid& cells)
      : cells_(cells),
        side_(static_cast<int>(quick_cell_size(meshed, cells.cell_size, most_floor_cells) /
                               cells.cell_size)),
        grid_{cells.west, cells.south, cells.cell_size * side_, (cells.width + side_ - 1) / side_,
              (cells.height + side_ - 1) / side_} {}

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] std::uint32_t of_cell(std::uint32_t cell) const {
    return grid_.index(cells_.column_of(cell) / side_, cells_.row_of(cell) / side_);
  }

 private:
  Grid cells_;
  int side_;
  Grid grid_;
};

/// The blocks that matter, as clusters.
struct ClusteredBlocks {
  Clusters clusters;
  std::vector<std::uint32_t> cluster_of;  ///< Per block, or `no_index`.
};

ClusteredBlocks cluster_blocks(const MeshedLevel& meshed, const Grid& cells, const Blocks& blocks,
                               double margin, const Progress& progress) {
  const Grid& grid = blocks.grid();
  const Patches patches(meshed.world, grid);
  std::vector<std::uint32_t> homes;
  for (const Triangle& triangle : meshed.triangles) {
    homes.push_back(blocks.of_cell(cells.cell_at(anchor_of(triangle.corners)).value()));
  }
  check_viewpoints(patches, grid, margin);
  CellPatchPairs viewpoints = viewpoints_of(patches, grid, margin);
  CellPatchPairs showings = showings_of(patches, grid, meshed, homes);

  std::vector<bool> matters(grid.size());
  for (const auto& pair : viewpoints) matters[pair.first] = true;
  for (const std::uint32_t home : homes) matters[home] = true;
  ClusteredBlocks result{.cluster_of = std::vector(grid.size(), no_index)};
  Clusters& clusters = result.clusters;
  const CellCounts cell_counts(meshed, grid);
  for (std::uint32_t block = 0; block < grid.size(); ++block) {
    if (!matters[block]) continue;
    const std::uint32_t cluster = result.cluster_of[block] = clusters.size();
    clusters.cameras.push_back(cell_counts.has_floor[block] != 0 ? floor_weight : 1);
    if (cluster > 0) clusters.links.push_back({cluster - 1, cluster});
    if (grid.row_of(block) > 0 && matters[block - grid.width]) {
      clusters.links.push_back({result.cluster_of[block - grid.width], cluster});
    }
  }
  if (std::max(clusters.size(), patches.plan.area_count) > most_patches) {
    throw InputError(meshed.world.where,
                     fmt::format("the grid cuts the level into more than the limit of {} pieces; "
                                 "use a larger cell size or a smaller margin",
                                 most_patches));
  }
  clusters.triangles.resize(clusters.size());
  for (const std::uint32_t home : homes) ++clusters.triangles[result.cluster_of[home]];

  for (CellPatchPairs* pairs : {&viewpoints, &showings}) {
    for (auto& pair : *pairs) pair.first = result.cluster_of[pair.first];
  }
  clusters.draws = contract(find_visible(sight::Scene(patches.plan), progress),
                            {clusters.size(), viewpoints}, {clusters.size(), showings});
  for (std::uint32_t cluster = 0; cluster < clusters.size(); ++cluster)
    clusters.draws.set(cluster, cluster);
  return result;
}

}  // namespace

void lay_out_by_sight(Regions& regions, const MeshedLevel& meshed, const Options& options,
                      const Progress& progress) {
  if (meshed.triangles.empty()) return;
  const Blocks blocks(meshed, regions.grid);
  const auto [clusters, cluster_of] =
      cluster_blocks(meshed, regions.grid, blocks, options.margin, progress.part(0.5));
  std::vector<std::uint8_t> groups = group_clusters(clusters, options.regions, progress.part(0.5));

  // Regions are numbered without gaps, as they first appear from the south.
  std::array<std::uint8_t, max_regions> numbers;
  numbers.fill(no_region);
  std::uint8_t count = 0;
  for (std::uint8_t& group : groups) {
    if (numbers[group] == no_region) numbers[group] = count++;
    group = numbers[group];
  }

  const auto members = Lists<std::uint32_t>::gather(count, [&](const auto& file) {
    for (std::uint32_t cluster = 0; cluster < groups.size(); ++cluster)
      file(groups[cluster], cluster);
  });
  const BitMatrix masks = contract(clusters.draws, members, members);
  for (int region = 0; region < count; ++region) {
    regions.masks[region] = static_cast<Mask>(masks.row(region)[0]);
  }
  for (std::uint32_t cell = 0; cell < regions.cells.size(); ++cell) {
    const std::uint32_t cluster = cluster_of[blocks.of_cell(cell)];
    if (cluster != no_index) regions.cells[cell] = groups[cluster];
  }
}

}  // namespace sectorkit::regions
