#include "sectorkit/tools.hpp"

#include "base/parallel.hpp"
#include "convert/convert.hpp"
#include "project/findings.hpp"
#include "project/open_level.hpp"
#include "project/regions_files.hpp"
#include "project/saving.hpp"
#include "regions/generate.hpp"

namespace sectorkit::tools {
namespace {

using project::Project;
using project::Scope;

Level level_at(const Project& project, std::size_t index) {
  const project::LevelEntry& entry = project.levels()[index];
  return {entry.name, entry.format, entry.where};
}

WrittenTables write_built(const Request& request, const std::filesystem::path& output,
                          const project::BuildRequest& settings, const Progress& progress) {
  const ThreadLimit limit(request.threads);
  if (request.project.inputs.size() != 1) {
    throw InputError(output.string(), "can be written from one input only");
  }
  const Project project(request.project);
  const std::vector<project::LevelResult> results =
      build_levels(project, project.select(request.levels, Scope::doom), settings, progress);
  WrittenTables written{.backup = save_results(project, results, settings, {output}).backup};
  for (const project::LevelResult& result : results) {
    written.levels.push_back({level_at(project, result.index),
                              result.built ? all_notices(*result.built, settings.discard_effects)
                                           : std::vector<std::string>(),
                              result.failure});
  }
  return written;
}

}  // namespace

std::vector<Level> list_levels(const Request& request) {
  const ThreadLimit limit(request.threads);
  const Project project(request.project);
  std::vector<Level> levels;
  for (const std::size_t index : project.select(request.levels)) {
    levels.push_back(level_at(project, index));
  }
  return levels;
}

Findings check_levels(const Request& request, std::span<const check::Waiver> waivers) {
  const ThreadLimit limit(request.threads);
  const Project project(request.project);
  project::ProjectFindings found =
      check_project(project, project.select(request.levels, Scope::all), waivers);
  Findings findings{.in_files = std::move(found.in_files)};
  for (project::LevelFindings& level : found.levels) {
    findings.levels.push_back(
        {level_at(project, level.level), std::move(level.findings), level.failure});
  }
  return findings;
}

WrittenTables write_tables(const Request& request, const std::filesystem::path& output,
                           bool discard_effects, const Progress& progress) {
  return write_built(request, output, {.discard_effects = discard_effects}, progress);
}

WrittenTables write_levels(const Request& request, const std::filesystem::path& output,
                           const NodeSettings& nodes, bool discard_effects,
                           const Progress& progress) {
  return write_built(request, output, {.discard_effects = discard_effects, .nodes = nodes},
                     progress);
}

Conversion convert_levels(const Request& request, const std::filesystem::path& folder,
                          const convert::Options& options, const Progress& progress) {
  const ThreadLimit limit(request.threads);
  const Project project(request.project);
  std::vector<std::size_t> levels = project.select(request.levels);
  if (!options.regions.empty()) {
    levels = levels_for(project::load_regions(options.regions), project, levels);
  }
  std::vector<convert::Job> jobs;
  jobs.reserve(levels.size());
  for (const std::size_t index : levels) {
    jobs.push_back(convert::job_for(
        project, index, output_in(folder, project.levels()[index].name, options.format)));
  }
  const convert::Report report = convert::convert_levels(project.stack(), jobs, options, progress);
  Conversion conversion{.notices = report.notices};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const convert::LevelReport& level = report.levels[i];
    conversion.levels.push_back(
        {level_at(project, levels[i]), level.output, level.notices, level.excess.has_value()});
  }
  return conversion;
}

std::string make_regions(const Request& request, const RegionSettings& settings,
                         const Progress& progress) {
  const ThreadLimit limit(request.threads);
  regions::Options options{.cell_size = settings.cell_size};
  if (settings.layout) options.layout = regions::layout_named(*settings.layout);
  options.regions = settings.count.value_or(options.regions);
  options.margin = settings.margin.value_or(options.margin);
  options.distance = settings.distance.value_or(options.distance);

  const Project project(request.project);
  const project::OpenLevel level(project, project.select_one(request.levels, Scope::played));
  const regions::MeshedLevel meshed(level.world().world);
  const regions::Regions made = generate(meshed, options, progress);
  return to_text(made, statistics_of(made, regions::CellCounts(meshed, made.grid)));
}

}  // namespace sectorkit::tools
