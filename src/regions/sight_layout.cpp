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
using Ties = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// Time and memory grow with the square of this.
constexpr double most_floor_cells = 16384;
constexpr std::size_t most_patches = 65536;
constexpr double most_viewpoints = 100e6;
/// A cell with a floor counts for this many in a wall, where the camera seldom is.
constexpr std::uint32_t floor_weight = 16;

/// Each cell with its own patches.
Ties own_patches(const Patches& patches) {
  Ties ties;
  for (std::uint32_t cell = 0; cell < patches.members.size(); ++cell) {
    for (const Patches::Member member : patches.members[cell]) {
      ties.emplace_back(cell, member.patch);
    }
  }
  return ties;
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
Ties viewpoints_of(const Patches& patches, const Grid& grid, double margin) {
  Ties ties = own_patches(patches);
  for (std::uint32_t patch = 0; patch < patches.boxes.size(); ++patch) {
    const auto& [west, south, east, north] = patches.boxes[patch];
    const std::array outline{Vec3{west, south}, Vec3{west, north}, Vec3{east, north},
                             Vec3{east, south}};
    for_each_cell(grid, outline, margin + without_grazed,
                  [&](std::uint32_t cell) { ties.emplace_back(cell, patch); });
  }
  sort_without_repeats(ties);
  return ties;
}

/// Where each cell shows: in its own patches, which may hold objects, and in all that its triangles
/// reach into.
Ties showings_of(const Patches& patches, const Grid& grid, const Scenery& scenery,
                 std::span<const std::uint32_t> homes) {
  Ties ties = own_patches(patches);
  for (std::size_t i = 0; i < homes.size(); ++i) {
    const Triangle& triangle = scenery.triangles[i];
    const bool is_anywhere = triangle.sector == no_index || patches.looks_out[triangle.sector];
    for_each_cell(grid, triangle.corners, with_grazed, [&](std::uint32_t cell) {
      if (cell == homes[i]) return;
      for (const Patches::Member member : patches.members[cell]) {
        if (is_anywhere || member.sector == triangle.sector)
          ties.emplace_back(homes[i], member.patch);
      }
    });
  }
  sort_without_repeats(ties);
  return ties;
}

/// Square blocks of a grid's cells: single cells, unless those are too many for sight.
class Blocks {
 public:
  Blocks(const Scenery& scenery, const Grid& cells)
      : cells_(cells),
        side_(static_cast<int>(quick_cell_size(scenery, cells.cell_size, most_floor_cells) /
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

/// The blocks that matter, as places.
struct Survey {
  Places places;
  std::vector<std::uint32_t> place_of;  ///< Per block, or `no_index`.
};

Survey survey(const Scenery& scenery, const Grid& cells, const Blocks& blocks, double margin,
              const Progress& progress) {
  const Grid& grid = blocks.grid();
  const Patches patches(scenery.world, grid);
  std::vector<std::uint32_t> homes;
  for (const Triangle& triangle : scenery.triangles) {
    homes.push_back(blocks.of_cell(cells.cell_at(anchor_of(triangle.corners)).value()));
  }
  check_viewpoints(patches, grid, margin);
  Ties viewpoints = viewpoints_of(patches, grid, margin);
  Ties showings = showings_of(patches, grid, scenery, homes);

  std::vector<bool> matters(grid.size());
  for (const auto& tie : viewpoints) matters[tie.first] = true;
  for (const std::uint32_t home : homes) matters[home] = true;
  Survey result{.place_of = std::vector(grid.size(), no_index)};
  Places& places = result.places;
  const Census census(scenery, grid);
  for (std::uint32_t block = 0; block < grid.size(); ++block) {
    if (!matters[block]) continue;
    const std::uint32_t place = result.place_of[block] = places.size();
    places.cameras.push_back(census.has_floor[block] != 0 ? floor_weight : 1);
    if (place > 0) places.links.push_back({place - 1, place});
    if (grid.row_of(block) > 0 && matters[block - grid.width]) {
      places.links.push_back({result.place_of[block - grid.width], place});
    }
  }
  if (std::max(places.size(), patches.plan.area_count) > most_patches) {
    throw InputError(scenery.world.where,
                     fmt::format("the grid cuts the level into more than the limit of {} pieces; "
                                 "use a larger cell size or a smaller margin",
                                 most_patches));
  }
  places.triangles.resize(places.size());
  for (const std::uint32_t home : homes) ++places.triangles[result.place_of[home]];

  for (Ties* ties : {&viewpoints, &showings}) {
    for (auto& tie : *ties) tie.first = result.place_of[tie.first];
  }
  places.draws = contract(find_visible(sight::Scene(patches.plan), progress),
                          {places.size(), viewpoints}, {places.size(), showings});
  for (std::uint32_t place = 0; place < places.size(); ++place) places.draws.set(place, place);
  return result;
}

}  // namespace

void lay_out_by_sight(Regions& regions, const Scenery& scenery, const Options& options,
                      const Progress& progress) {
  if (scenery.triangles.empty()) return;
  const Blocks blocks(scenery, regions.grid);
  const auto [places, place_of] =
      survey(scenery, regions.grid, blocks, options.margin, progress.part(0.5));
  std::vector<std::uint8_t> groups = group_places(places, options.regions, progress.part(0.5));

  // Regions are numbered without gaps, as they first appear from the south.
  std::array<std::uint8_t, max_regions> numbers;
  numbers.fill(no_region);
  std::uint8_t count = 0;
  for (std::uint8_t& group : groups) {
    if (numbers[group] == no_region) numbers[group] = count++;
    group = numbers[group];
  }

  const auto members = Lists<std::uint32_t>::gather(count, [&](const auto& file) {
    for (std::uint32_t place = 0; place < groups.size(); ++place) file(groups[place], place);
  });
  const BitMatrix masks = contract(places.draws, members, members);
  for (int region = 0; region < count; ++region) {
    regions.masks[region] = static_cast<Mask>(masks.row(region)[0]);
  }
  for (std::uint32_t cell = 0; cell < regions.cells.size(); ++cell) {
    const std::uint32_t place = place_of[blocks.of_cell(cell)];
    if (place != no_index) regions.cells[cell] = groups[place];
  }
}

}  // namespace sectorkit::regions
