#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/support/inputs.hpp"
#include "cli/support/progress_bar.hpp"
#include "convert/output.hpp"
#include "io/backup.hpp"
#include "io/output_file.hpp"
#include "project/open_level.hpp"
#include "project/regions_files.hpp"
#include "regions/edit.hpp"
#include "regions/generate.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::cli {
namespace {

using regions::Problem;
using regions::Regions;
using regions::Statistics;

struct RegionsArguments {
  Inputs inputs;
  std::optional<std::string> output;
  std::optional<std::string> from;
  std::optional<std::string> layout;
  std::optional<int> count;
  std::optional<int> cell_size;
  std::optional<double> distance;
  std::optional<double> margin;
  std::vector<int> growth;
  std::string masks;
};

/// Refuses an option that would do nothing.
regions::Options options_of(const RegionsArguments& arguments) {
  using regions::Layout;
  regions::Options options;
  if (arguments.layout) options.layout = regions::layout_named(*arguments.layout);
  if (arguments.from && (arguments.layout || arguments.count || arguments.cell_size ||
                         arguments.distance || arguments.margin)) {
    throw InputError("--from", "keeps the file's regions; leave it out to lay out new ones");
  }
  if (arguments.distance && options.layout != Layout::blocks && options.layout != Layout::areas) {
    throw InputError("--distance", "is for --layout blocks and --layout areas");
  }
  if (arguments.margin && options.layout != Layout::sight) {
    throw InputError("--margin", "is for --layout sight");
  }
  options.regions = arguments.count.value_or(options.regions);
  options.cell_size = arguments.cell_size;
  options.distance = arguments.distance.value_or(options.distance);
  options.margin = arguments.margin.value_or(options.margin);
  return options;
}

world::World load_level(const Inputs& inputs, const project::Project& project,
                        const std::optional<regions::RegionsFile>& file) {
  std::vector<std::size_t> found = inputs.select(project, project::Scope::played);
  if (file) found = levels_for(*file, project, found);
  if (found.size() > 1) {
    throw InputError(project.where(), fmt::format("regions are for one level, and there are {}; "
                                                  "choose one with --level",
                                                  found.size()));
  }
  return project::OpenLevel(project, found[0]).make_world().world;
}

void edit(Regions& regions, const RegionsArguments& arguments) {
  const std::vector<int>& by = arguments.growth;
  if (by.size() == 1) {
    grow(regions, {by[0], by[0], by[0], by[0]});
  } else if (by.size() == 4) {
    grow(regions, {by[0], by[1], by[2], by[3]});
  } else if (!by.empty()) {
    throw InputError("--grow", "takes one number, or four: WEST,SOUTH,EAST,NORTH");
  }
  if (same_name(arguments.masks, "all-visible")) make_all_visible(regions);
  if (same_name(arguments.masks, "self-only")) make_self_only(regions);
  if (same_name(arguments.masks, "symmetric")) make_symmetric(regions);
}

Json regions_json(const Regions& regions, const Statistics& statistics,
                  std::span<const Problem> problems) {
  Json rows = Json::array();
  for (int region = 0; region < regions::max_regions; ++region) {
    const regions::RegionStatistics& row = statistics.regions[region];
    if (row.cells == 0) continue;
    rows.push_back({{"region", region},
                    {"mask", regions.masks[region]},
                    {"cells", row.cells},
                    {"floor_cells", row.floor_cells},
                    {"own_triangles", row.own_triangles},
                    {"drawn_triangles", row.drawn_triangles}});
  }
  Json findings = Json::array();
  for (const Problem& problem : problems) {
    findings.push_back({{"severity", name_of(problem.severity)},
                        {"code", problem.code},
                        {"message", problem.message},
                        {"level", regions.level},
                        {"region", problem.region}});
  }
  return {{"level", regions.level},
          {"triangles",
           {{"total", statistics.total}, {"mean", statistics.mean}, {"max", statistics.max}}},
          {"regions", std::move(rows)},
          {"findings", std::move(findings)}};
}

void print_regions(const Console& console, const Regions& regions, const Statistics& statistics) {
  const regions::Grid& grid = regions.grid;
  console.result(fmt::format("{}: {} on {} x {} cells of {} units", printable(regions.level),
                             counted(statistics.used, "region"), grid.width, grid.height,
                             grid.cell_size));
  console.result("  region   cells   own triangles   drawn triangles   regions drawn");
  const regions::Mask used = regions.used();
  for (int region = 0; region < regions::max_regions; ++region) {
    const regions::RegionStatistics& row = statistics.regions[region];
    if (row.cells == 0) continue;
    console.result(fmt::format("{:8}{:8}{:16}{:18}{:16}", region, row.cells, row.own_triangles,
                               row.drawn_triangles,
                               std::popcount(regions.drawn_from(region) & used)));
  }
  console.result(fmt::format("Drawn on average: {:.0f} of {} ({:.1f}%).", statistics.mean,
                             counted(statistics.total, "triangle"),
                             100 * statistics.mean / std::max(statistics.total, 1U)));
}

/// The old file may be painted by hand, so it is kept unless the new one was made from it.
void save(const RegionsArguments& arguments, const Blob& loaded, const std::array<Blob, 1>& text,
          const Console& console) {
  const std::string& path = *arguments.output;
  if (is_same_file(path, arguments.from.value_or(""))) return update_file(path, loaded, text);
  check_replaceable(path, FileKind::json);
  if (std::filesystem::is_regular_file(path)) {
    const Blob old = read_file(path);
    if (!old.empty() && old.text() != text[0].text()) {
      console.notice("the old file is kept as " + keep_backup(path, old).string());
    }
  }
  replace_file(path, text, Durability::survives_power_loss);
}

ExitStatus run_regions(RegionsArguments& arguments, const Console& console) {
  const regions::Options options = options_of(arguments);
  arguments.inputs.resolve(console);
  const project::Project project = arguments.inputs.open();
  if (arguments.output) convert::check_output(*arguments.output, /*replace=*/true, project.stack());
  std::optional<regions::RegionsFile> file;
  const Blob loaded = arguments.from ? read_file(*arguments.from) : Blob();
  if (arguments.from) file = regions::parse_regions(loaded.text(), *arguments.from);
  const world::World world = load_level(arguments.inputs, project, file);
  const regions::MeshedLevel meshed(world);
  const std::optional<std::string> notice = file ? match_level(*file, meshed) : std::nullopt;

  Regions regions =
      file ? file->regions : generate(meshed, options, ProgressBar(console).progress());
  edit(regions, arguments);
  const regions::CellCounts cell_counts(meshed, regions.grid);
  const Statistics statistics = statistics_of(regions, cell_counts);
  const std::vector<Problem> problems = find_problems(regions, cell_counts);
  if (arguments.output) {
    save(arguments, loaded, {Blob::own(to_text(regions, statistics))}, console);
  }

  if (arguments.inputs.common.json) {
    console.json(regions_json(regions, statistics, problems));
  } else {
    print_regions(console, regions, statistics);
    console.result(describe_result(statistics, file ? std::nullopt : std::optional(options)));
    for (const Problem& problem : problems) console.result("  " + describe(problem));
  }
  if (notice) console.notice(*notice);
  if (cell_counts.outside > 0) {
    console.notice(fmt::format("the grid leaves out {}, which every camera draws; see --grow",
                               counted(cell_counts.outside, "triangle")));
  }
  const bool has_fault = !problems.empty() && problems[0].severity != check::Severity::info;
  return has_fault ? exit_found_fault : exit_done;
}

}  // namespace

void add_regions_command(Command& program) {
  const auto arguments = std::make_shared<RegionsArguments>();
  Command command =
      program.subcommand("regions", "Divide a level into regions, so that a game can draw less");
  arguments->inputs.declare_words(command).required();
  command.option("-o,--output", arguments->output, "The regions file; without it, only report")
      .value_name("OUT.json");
  command.option("--layout", arguments->layout, "Default: sight, with which nothing pops in")
      .one_of({regions::layout_names.begin(), regions::layout_names.end()});
  command.option("--regions", arguments->count, "The most to make; default: 32")
      .between(1, regions::max_regions)
      .value_name("N");
  command.option("--cell-size", arguments->cell_size, "In map units; default: by the level's size")
      .value_name("N");
  command
      .option("--margin", arguments->margin,
              fmt::format("sight: map units by which the camera may trail; default: {}",
                          regions::Options().margin))
      .value_name("N");
  command
      .option("--distance", arguments->distance,
              fmt::format("blocks, areas: cells within which regions draw each other; default: {}",
                          regions::Options().distance))
      .value_name("N");
  command.option("--from", arguments->from, "Load and check this regions file instead")
      .value_name("FILE");
  command.option("--grow", arguments->growth, "Add cells of region 0 all round, or at W,S,E,N")
      .comma_separated()
      .value_name("N,...");
  command.option("--masks", arguments->masks, "Change all masks")
      .one_of({"all-visible", "self-only", "symmetric"});
  arguments->inputs.declare_options(command);
  command.examples({"sectorkit regions doom2.wad --level MAP01 -o map01.json",
                    "sectorkit regions duke3d.grp --level E1L1 -o e1l1.json --layout blocks",
                    "sectorkit regions doom2.wad --from map01.json"});
  command.action([arguments](const Console& console) { return run_regions(*arguments, console); });
}

}  // namespace sectorkit::cli
