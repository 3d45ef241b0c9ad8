#include "cli/commands/reject_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <ostream>

#include "base/text.hpp"
#include "cli/commands/options_copy.hpp"
#include "cli/support/harmless.hpp"
#include "cli/support/notices.hpp"
#include "cli/support/progress_bar.hpp"
#include "io/file.hpp"
#include "io/file_system.hpp"
#include "project/option_source.hpp"

namespace sectorkit::cli {
namespace {

namespace fs = std::filesystem;
using project::LevelResult;
using project::Project;

/// NOMAP's plain display: a row of dots.
class Dots {
 public:
  explicit Dots(std::ostream& screen) : screen_(screen) {}
  ~Dots() { screen_ << '\n'; }

  [[nodiscard]] Progress progress() {
    return Progress([this](double fraction) {
      const std::lock_guard lock(mutex_);
      for (owed_ += 40 * fraction; owed_ > 0.5; --owed_) screen_ << '.' << std::flush;
      return true;
    });
  }

 private:
  std::ostream& screen_;
  std::mutex mutex_;
  double owed_ = 0;
};

std::array<double, 2> efficiencies(const reject::BuiltLevel& built) {
  return {reject::efficiency(built.change.hidden_before, built.table.sectors()),
          reject::efficiency(built.change.hidden_after, built.table.sectors())};
}

void print_table(const Console& console, const Project& file,
                 const std::vector<LevelResult>& results) {
  bool has_heading = false;
  for (const LevelResult& result : results) {
    if (!result.built) continue;
    if (!std::exchange(has_heading, true)) {
      console.result("Level    Sectors  Efficiency before   after        Time");
    }
    const auto [before, after] = efficiencies(*result.built);
    console.result(harmless(fmt::format(
        "{:<8} {:>7} {:>17.1f}% {:>6.1f}% {:>8.1f} ms", file.levels()[result.index].name,
        result.built->table.sectors(), before, after, 1000 * result.seconds)));
    for (const reject::Sighting& sighting : result.built->traced) {
      console.result("  " + describe(sighting));
    }
  }
}

/// One line for each game and engine, with the evidence from its first level.
void print_games(const Console& console, const Project& file,
                 const std::vector<LevelResult>& results) {
  std::map<std::pair<play::Game, play::Engine>, std::vector<const LevelResult*>> by_game;
  for (const LevelResult& result : results) {
    if (!result.built || !result.built->game) continue;
    by_game[{result.built->game->game, result.built->game->engine}].push_back(&result);
  }
  for (const auto& [game, levels] : by_game) {
    const std::string more =
        levels.size() == 1 ? "" : fmt::format(" and {} more", levels.size() - 1);
    console.result(
        harmless(fmt::format("Assumed for {}{}: {}", file.levels()[levels[0]->index].name, more,
                             levels[0]->built->game->describe())));
  }
}

Json result_json(const Project& file, const LevelResult& result, bool discards_effects) {
  const std::string& name = file.levels()[result.index].name;
  if (!result.built) return {{"level", name}, {"failure", result.failure}};
  const reject::BuiltLevel& built = *result.built;
  const std::size_t sectors = built.table.sectors();
  const auto [before, after] = efficiencies(built);
  return {{"level", name},
          {"sectors", sectors},
          {"game", built.game ? Json(name_of(built.game->game)) : Json()},
          {"engine", built.game ? Json(name_of(built.game->engine)) : Json()},
          {"efficiency_before", before},
          {"efficiency_after", after},
          {"visible_pairs", sectors * sectors - built.change.hidden_after},
          {"effects_kept", built.change.effects_kept},
          {"effects_dropped", built.change.effects_dropped},
          {"revealed_pairs", built.change.revealed},
          {"seconds", result.seconds},
          {"notices", notices_of(built, discards_effects)},
          {"trace", to_json(built.traced)}};
}

Json path_json(const std::optional<fs::path>& path) { return path ? Json(path->string()) : Json(); }

ExitStatus report(const Console& console, const Project& file,
                  const std::vector<LevelResult>& results, const project::SideFiles& side_files,
                  const RejectJob& job) {
  if (job.inputs.common.json) {
    Json list = Json::array();
    for (const LevelResult& result : results)
      list.push_back(result_json(file, result, job.tables.discard_effects));
    console.json({{"levels", list},
                  {"backup", path_json(side_files.backup)},
                  {"report", path_json(side_files.far_pairs)}});
  } else {
    print_table(console, file, results);
    print_games(console, file, results);
  }
  std::vector<std::string> failures;
  for (const LevelResult& result : results) {
    failures.push_back(result.failure);
    if (!result.built) continue;
    for (const std::string& notice : notices_of(*result.built, job.tables.discard_effects)) {
      console.notice(harmless(file.levels()[result.index].name + ": " + notice));
    }
  }
  if (side_files.far_pairs) console.notice(harmless("Wrote " + side_files.far_pairs->string()));
  if (side_files.backup) {
    console.notice(harmless("The old table may have held effects, so the old file is kept as " +
                            side_files.backup->string()));
  }
  return print_failures(console, file, job.inputs.common, failures) ? exit_bad_input : exit_done;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  const fs::path within = fs::absolute(path).lexically_normal().lexically_relative(
      fs::absolute(folder).lexically_normal());
  return !within.empty() && *within.begin() != "..";
}

/// Where a target's file goes, and what must not be replaced on the way.
project::Destination destination_of(const RejectJob& job, const Target& target) {
  project::Destination route{.output = job.output, .only_read = target.project.options().files()};
  if (target.member.empty()) return route;
  route.output /= target.member;
  // An output folder above an input folder can lead back into it.
  for (const std::string& input : job.inputs.settings.inputs) {
    if (lies_in(route.output, input) && !lies_in(job.output, input))
      route.only_read.push_back(route.output);
  }
  return route;
}

/// Otherwise the options would stay behind, and the output would fail `verify`.
void take_options_along(const Target& target, const fs::path& output, const Console& console) {
  const Project& input = target.project;
  if (is_same_file(input.file().where, output) || !fs::is_regular_file(output)) return;
  const std::vector<fs::path> files = input.options().files();
  copy_options_beside(output, files.empty() ? std::nullopt : std::optional(files[0]), console);
}

/// Whether the output is meant as a folder, which makes the run a batch.
bool is_folder_for(const std::vector<std::string>& inputs, const fs::path& output) {
  if (fs::is_directory(output) || !output.has_filename()) return true;
  if (fs::is_directory(inputs.back())) {
    if (!matches_mask(output.string(), "*.wad") && !matches_mask(output.string(), "*.pk3"))
      return true;
    throw InputError(inputs.back(), "is a folder, so the output must be one too");
  }
  return inputs.size() > 1 && !output.has_extension() && !fs::exists(output) &&
         !is_device_name(output);
}

ExitStatus build_file(const RejectJob& job, const Target& target, const Console& console) {
  const Project& input = target.project;
  const Blob as_read = input.file().bytes;
  std::vector<std::size_t> levels = target.levels;
  if (job.only_first_level) levels.resize(1);
  tell_options(console, input);

  project::Destination route = destination_of(job, target);
  std::optional<Project> with_nodes;
  if (job.nodes.program) {
    with_nodes.emplace(job.nodes.build(input, job.tables.discard_effects, console));
    route.original = as_read;
  }
  const Project& file = with_nodes ? *with_nodes : input;

  const std::vector<LevelResult> results = [&] {
    constexpr auto nomap = reject::Keyword::nomap;
    const bool wants_dots =
        input.options().has_anywhere(nomap) ||
        std::ranges::count(job.tables.more_options, nomap, &reject::Option::keyword) != 0;
    if (console.is_terminal && !console.quiet && wants_dots) {
      return build_levels(file, levels, job.tables, Dots(console.err).progress());
    }
    ProgressBar bar(console);
    return build_levels(file, levels, job.tables, bar.progress());
  }();
  if (!target.member.empty()) fs::create_directories(route.output.parent_path());
  const project::SideFiles side_files = save_results(file, results, job.tables, route);
  if (std::ranges::any_of(results, [](const LevelResult& one) { return one.built.has_value(); }))
    take_options_along(target, route.output, console);
  return report(console, file, results, side_files, job);
}

}  // namespace

void RejectJob::declare_options(Command& command) {
  inputs.declare_tight(command);
  inputs.declare_options_file(command);
  command.flag("--discard-effects", tables.discard_effects,
               "Do not keep the effects of the stored table");
  inputs.declare_options(command);
}

ExitStatus RejectJob::run(const Console& console) {
  if (!nodes.program && !nodes.arguments.empty()) {
    throw InputError("the command line", "--nodes-arg needs --nodes");
  }
  inputs.resolve(console);
  batch.is_wanted = batch.is_wanted || is_folder_for(inputs.settings.inputs, output);
  if (!batch.is_wanted) {
    inputs.keep_last(console);
  } else if (fs::exists(output) && !fs::is_directory(output)) {
    throw InputError(output, "is not a folder, which --batch writes to");
  }
  batch.output_folder = output;
  return batch.run(inputs, console, std::bind_front(build_file, std::cref(*this)));
}

}  // namespace sectorkit::cli
