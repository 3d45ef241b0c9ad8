#include "cli/reject_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <ostream>

#include "base/file.hpp"
#include "cli/harmless.hpp"
#include "cli/options_copy.hpp"
#include "cli/progress_bar.hpp"
#include "reject/build_file.hpp"

namespace sectorkit::cli {
namespace {

namespace fs = std::filesystem;
using reject::LevelResult;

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

void print_table(const Console& console, const doom::LevelFile& file,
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
void print_games(const Console& console, const doom::LevelFile& file,
                 const std::vector<LevelResult>& results) {
  std::map<std::pair<movers::Game, movers::Engine>, std::vector<const LevelResult*>> by_game;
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

Json to_json(const doom::LevelFile& file, const LevelResult& result) {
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
          {"notices", built.notices},
          {"trace", cli::to_json(built.traced)}};
}

Json to_json(const std::optional<fs::path>& path) { return path ? Json(path->string()) : Json(); }

ExitStatus report(const Console& console, const doom::LevelFile& file,
                  const std::vector<LevelResult>& results, const reject::SideFiles& side_files,
                  bool as_json) {
  if (as_json) {
    Json list = Json::array();
    for (const LevelResult& result : results) list.push_back(to_json(file, result));
    console.json({{"levels", list},
                  {"backup", to_json(side_files.backup)},
                  {"report", to_json(side_files.far_pairs)}});
  } else {
    print_table(console, file, results);
    print_games(console, file, results);
  }
  std::vector<std::string> failures;
  for (const LevelResult& result : results) {
    failures.push_back(result.failure);
    if (!result.built) continue;
    for (const std::string& notice : result.built->notices) {
      console.notice(harmless(file.levels()[result.index].name + ": " + notice));
    }
  }
  if (side_files.far_pairs) console.notice(harmless("Wrote " + side_files.far_pairs->string()));
  if (side_files.backup) {
    console.notice(harmless("The old table may have held effects, so the old file is kept as " +
                            side_files.backup->string()));
  }
  return print_failures(console, file, failures) ? exit_bad_input : exit_done;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  const fs::path within = fs::absolute(path).lexically_normal().lexically_relative(
      fs::absolute(folder).lexically_normal());
  return !within.empty() && *within.begin() != "..";
}

ExitStatus build_file(const RejectJob& job, const Target& target, const Console& console) {
  const doom::LevelFile input = target.open();
  std::vector<std::size_t> levels = target.select(input);
  if (job.only_first_level) levels.resize(1);
  reject::OptionSource options = target.options(input, job.options_file);
  options.append(job.more_options);
  for (const std::string& notice : options.notices()) console.notice(harmless(notice));
  const reject::BuildSettings settings{job.sight.options_for(input), job.discard_effects};

  reject::Route route{.input = target.path, .output = job.output};
  // NOPROCESS's file is not among these: RMB's manual has each run build on the last one's output.
  route.only_read.assign(job.sight.game.files.begin(), job.sight.game.files.end());
  if (options.path()) route.only_read.push_back(*options.path());
  std::optional<doom::LevelFile> with_nodes;
  if (job.nodes.program) {
    with_nodes = job.nodes.build(input, options, job.discard_effects, console);
    route.original = input.bytes();
  }
  const doom::LevelFile& file = with_nodes ? *with_nodes : input;

  const std::vector<LevelResult> results = [&] {
    if (console.is_terminal && !console.quiet && options.has_anywhere(reject::Keyword::nomap)) {
      return build_levels(file, levels, options, settings, Dots(console.err).progress());
    }
    ProgressBar bar(console);
    return build_levels(file, levels, options, settings, bar.progress());
  }();
  if (!target.member.empty()) {
    route.output /= target.member;
    // An output folder above the input folder can lead back into it.
    if (lies_in(route.output, job.input) && !lies_in(job.output, job.input)) {
      route.only_read.push_back(route.output);
    }
    fs::create_directories(route.output.parent_path());
  }
  const reject::SideFiles side_files = save_results(file, results, settings, route);
  if (!target.member.empty() && !is_same_file(route.input, route.output) &&
      std::ranges::any_of(results, [](const LevelResult& one) { return one.built.has_value(); })) {
    copy_options_beside(route.output, options.path(), console);
  }
  return report(console, file, results, side_files, job.common.json);
}

}  // namespace

void RejectJob::declare_options(Command& command) {
  sight.declare_tight(command);
  sight.game.declare(command);
  declare_options_file(command, options_file);
  command.flag("--discard-effects", discard_effects, "Do not keep the effects of the stored table");
  command.common_options(common);
}

ExitStatus RejectJob::run(const Console& console) {
  if (!nodes.program && !nodes.arguments.empty()) {
    throw InputError("the command line", "--nodes-arg needs --nodes");
  }
  if (batch.is_wanted && fs::exists(output) && !fs::is_directory(output)) {
    throw InputError(output, "is not a folder, which --batch writes to");
  }
  sight.game.read_files();
  batch.output_folder = output;
  return batch.run(input, common, console, [this](const Target& target, const Console& its) {
    return build_file(*this, target, its);
  });
}

}  // namespace sectorkit::cli
