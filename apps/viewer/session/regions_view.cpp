#include "viewer/session/regions_view.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "io/backup.hpp"
#include "io/file.hpp"
#include "regions/file.hpp"
#include "regions/generate.hpp"
#include "sectorkit/error.hpp"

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

void move_last(Numbers& from, Numbers& to) {
  to.push_back(from.back());
  from.pop_back();
}

std::optional<std::string> text_of(const std::filesystem::path& file) {
  if (std::error_code same_as_missing; !exists(file, same_as_missing)) return std::nullopt;
  return std::string(read_file(file).text());
}

}  // namespace

RegionsView::Asker::Asker(Words words)
    : tab(words.at_end() ? 0 : words.below(1'000'000'000)), insists(words.accept("anyway")) {}

RegionsView::RegionsView(Level level, std::filesystem::path file)
    : level_(std::move(level)),
      meshed_(std::make_unique<MeshedLevel>(*level_)),
      file_(std::move(file)),
      stamp_(FileStamp::of(file_)),
      text_(text_of(file_)),
      history_(start()) {}

Regions RegionsView::start() {
  if (text_) return parsed();
  return generate(*meshed_, {.layout = regions::Layout::single});
}

/// Takes the file's text for the one that the regions come from.
Regions RegionsView::parsed() {
  if (!text_) throw InputError(file_.string(), "does not exist");
  const RegionsFile loaded = parse_regions(*text_, file_.string());
  misfit_ = match_level(loaded, *meshed_);
  news_ = misfit_.value_or("");
  known_text_ = text_;
  on_disk_ = loaded.regions;
  return loaded.regions;
}

void RegionsView::set_level(Level level) {
  if (level == level_) return;
  auto meshed = std::make_unique<MeshedLevel>(*level);
  const bool differs = meshed->triangles.size() != meshed_->triangles.size();
  meshed_ = std::move(meshed);
  level_ = std::move(level);
  cell_counts_.reset();
  if (!has_edits_ && !known_text_) {
    history_ = History(generate(*meshed_, {.layout = regions::Layout::single}));
  } else if (differs) {
    news_ = "The level has changed since; the masks may hide what is new.";
  }
  ++revision_;
}

void RegionsView::follow_file(const std::filesystem::path& file) {
  const FileStamp stamp = FileStamp::of(file);
  if (file == file_ && stamp == stamp_) return;
  if (file != file_) known_text_.reset();
  file_ = file;
  stamp_ = stamp;
  read_file_again();
}

void RegionsView::read_file_again() {
  ++revision_;
  on_disk_.reset();
  damage_.clear();
  try {
    text_ = text_of(file_);
    if (!text_) return;
    const RegionsFile loaded = parse_regions(*text_, file_.string());
    if (loaded.is_for(level_->name)) on_disk_ = loaded.regions;
    if (!has_edits_) history_ = History(parsed());
  } catch (const InputError& error) {
    // It may be half written.
    damage_ = error.what();
  }
}

const CellCounts& RegionsView::census_of(const Regions& regions) {
  return cell_counts_ && cell_counts_->grid == regions.grid
             ? *cell_counts_
             : cell_counts_.emplace(*meshed_, regions.grid);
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
                     .standing = on_disk_ == regions    ? "saved"
                                 : text_ == known_text_ ? (is_edited() ? "edited" : "new")
                                 : text_                ? "changed"
                                 : is_edited()          ? "gone"
                                                        : "new",
                     .revision = revision_,
                     .can_undo = history_.can_undo(),
                     .can_redo = history_.can_redo()};
  if (!news_.empty()) state.sentences.push_back(news_);
  if (!damage_.empty()) state.sentences.push_back(damage_);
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

RegionsState RegionsView::change(Words request, Words numbers) {
  news_.clear();
  std::string question;
  if (request.accept("undo")) {
    question = undo(Asker(request));
  } else if (request.accept("redo")) {
    if (history_.can_redo()) move_last(redo_tabs_, undo_tabs_);
    history_.redo();
  } else if (request.accept("save")) {
    question = save(Asker(request));
  } else {
    Regions next = request.accept("generate") ? generated(numbers)
                   : request.accept("load")   ? parsed()
                                              : edited(request, numbers);
    commit(std::move(next), Asker(request));
  }
  ++revision_;
  RegionsState after = state();
  after.question = std::move(question);
  return after;
}

void RegionsView::commit(Regions next, Asker asker) {
  if (next == current()) return;
  history_.commit(std::move(next));
  undo_tabs_.push_back(asker.tab);
  redo_tabs_.clear();
  has_edits_ = true;
}

std::string RegionsView::undo(Asker asker) {
  if (!history_.can_undo()) return "";
  if (undo_tabs_.back() != asker.tab && !asker.insists)
    return "The last change was made in another tab. Undo it?";
  move_last(undo_tabs_, redo_tabs_);
  history_.undo();
  return "";
}

Regions RegionsView::edited(Words& request, Words numbers) {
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
  Regions regions = generate(*meshed_, options);
  news_ = describe_result(statistics_of(regions, census_of(regions)), options);
  return regions;
}

std::string RegionsView::save(Asker asker) {
  const std::optional<std::string> old = text_of(file_);
  const bool has_changed = old && old != known_text_;
  if (has_changed || (old && misfit_)) {
    if (!asker.insists) {
      return fmt::format(
          "{}. Replace it, and keep a backup?",
          has_changed ? file_.string() + " has changed since it was read" : *misfit_);
    }
    news_ = "The old file is kept as " + keep_backup(file_, Blob::own(std::string(*old))).string();
  }
  const Blob text = Blob::own(to_text(current(), statistics_of(current(), census_of(current()))));
  replace_file(file_, std::span(&text, 1), Durability::survives_power_loss);
  text_ = known_text_ = text.text();
  on_disk_ = current();
  misfit_.reset();
  damage_.clear();
  return "";
}

}  // namespace sectorkit::viewer
