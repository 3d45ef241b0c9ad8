#include "viewer/session/regions_view.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "io/file.hpp"
#include "regions/file.hpp"
#include "regions/generate.hpp"

namespace sectorkit::viewer {
namespace {

using namespace regions;

int whole(Words& numbers) { return static_cast<int>(numbers.below(std::size_t{1} << 20)); }

/// Whether to set or clear, whether both ways, and then a row and a column for each cell.
void set_cells(Regions& regions, Words numbers) {
  const bool visible = numbers.below(2) != 0;
  const bool symmetric = numbers.below(2) != 0;
  while (!numbers.at_end()) {
    const int camera = whole(numbers);
    set_visible(regions, camera, whole(numbers), visible, symmetric);
  }
}

/// A region, a brush size, and then the places of a stroke.
void paint_stroke(Regions& regions, Words numbers) {
  const int region = whole(numbers);
  const int size = whole(numbers);
  std::optional<Vec3> last;
  while (!numbers.at_end()) {
    const Vec3 place{numbers.number(), numbers.number()};
    paint(regions, last.value_or(place), place, region, size);
    last = place;
  }
}

Sentences describe(const Statistics& statistics) {
  const double share = statistics.total == 0 ? 0 : 100 * statistics.mean / statistics.total;
  return {fmt::format("{} of {} regions in use", statistics.used, max_regions),
          fmt::format("Triangles drawn: at most {}, on average {:.0f}, of {} ({:.0f}%).",
                      statistics.max, statistics.mean, statistics.total, share)};
}

}  // namespace

RegionsView::RegionsView(const world::World& world, std::filesystem::path file)
    : file_(std::move(file)), stored_(read_stored()), meshed_(world), history_(start()) {}

Regions RegionsView::start() {
  if (!stored_) return generate(meshed_, {.layout = Layout::single});
  RegionsFile loaded = parse_regions(*stored_, file_.string());
  news_ = match_level(loaded, meshed_).value_or("");
  return std::move(loaded.regions);
}

std::optional<std::string> RegionsView::read_stored() const {
  if (!exists(file_)) return std::nullopt;
  return std::string(read_file(file_).text());
}

const CellCounts& RegionsView::census_of(const Regions& regions) {
  return cell_counts_ && cell_counts_->grid == regions.grid
             ? *cell_counts_
             : cell_counts_.emplace(meshed_, regions.grid);
}

RegionsState RegionsView::state() {
  const Regions& regions = history_.current();
  const Grid& grid = regions.grid;
  const Statistics statistics = statistics_of(regions, census_of(regions));
  RegionsState state{.origin = {grid.west, grid.south},
                     .cell_size = grid.cell_size,
                     .width = grid.width,
                     .height = grid.height,
                     .cells = regions.cells,
                     .masks = {regions.masks.begin(), regions.masks.end()},
                     .sentences = describe(statistics),
                     .file = file_.string(),
                     .is_edited = !history_.is_saved(),
                     .is_stored = stored_.has_value(),
                     .has_conflict = has_conflict_,
                     .can_undo = history_.can_undo(),
                     .can_redo = history_.can_redo()};
  if (!news_.empty()) state.sentences.push_back(news_);
  for (int region = 0; region < max_regions; ++region) {
    const RegionStatistics& figures = statistics.regions[region];
    state.drawn.push_back(regions.drawn_from(region));
    state.regions.push_back({figures.cells, figures.own_triangles, figures.drawn_triangles});
  }
  for (const Problem& problem : find_problems(regions, census_of(regions))) {
    const Pin pin{std::string(name_of(problem.severity)), std::string(problem.code),
                  problem.message};
    state.problems.push_back({pin, problem.region});
  }
  return state;
}

std::vector<Marker> RegionsView::markers() const {
  std::vector<Marker> markers;
  markers.reserve(meshed_.world.things.size());
  for (const world::Thing& thing : meshed_.world.things)
    markers.push_back({thing.at.x, thing.at.y, thing.at.z});
  return markers;
}

void RegionsView::change(Words request, Words numbers) {
  news_.clear();
  has_conflict_ = false;
  if (request.accept("undo")) return history_.undo();
  if (request.accept("redo")) return history_.redo();
  if (request.accept("save")) return save(false);
  if (request.accept("overwrite")) return save(true);
  history_.commit(request.accept("generate") ? generated(numbers) : edited(request, numbers));
}

Regions RegionsView::edited(Words request, Words numbers) {
  Regions regions = history_.current();
  if (request.accept("masks")) {
    set_cells(regions, numbers);
  } else if (request.accept("paint")) {
    paint_stroke(regions, numbers);
  } else if (request.accept("all-visible")) {
    make_all_visible(regions);
  } else if (request.accept("self-only")) {
    make_self_only(regions);
  } else if (request.accept("make-symmetric")) {
    make_symmetric(regions);
  } else if (request.accept("grow")) {
    const int cells = whole(numbers);
    grow(regions, {cells, cells, cells, cells});
  } else {
    request.refuse();
  }
  return regions;
}

/// A layout, how many regions, the distance, the margin, and a cell size or 0 to keep the grid.
Regions RegionsView::generated(Words numbers) {
  Options options{.layout = static_cast<Layout>(numbers.below(layout_names.size())),
                  .regions = whole(numbers),
                  .distance = numbers.number(),
                  .margin = numbers.number()};
  if (const int size = whole(numbers); size != 0) {
    options.cell_size = size;
  } else {
    options.grid = history_.current().grid;
  }
  Regions regions = generate(meshed_, options);
  news_ = describe_result(statistics_of(regions, census_of(regions)), options);
  return regions;
}

void RegionsView::save(bool overwrites) {
  const std::optional<std::string> now = read_stored();
  has_conflict_ = !overwrites && now && now != stored_;
  if (has_conflict_) return;
  const Regions& regions = history_.current();
  const Blob text = Blob::own(to_text(regions, statistics_of(regions, census_of(regions))));
  replace_file(file_, std::span(&text, 1), Durability::survives_power_loss);
  stored_ = read_stored();
  history_.mark_saved();
}

}  // namespace sectorkit::viewer
