#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "base/text.hpp"
#include "cli/legacy/sectorcut_parameters.hpp"
#include "cli/support/command.hpp"
#include "cli/support/notices.hpp"
#include "convert/convert.hpp"
#include "io/any_case.hpp"
#include "io/output_file.hpp"
#include "project/open_level.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::cli {
namespace {

namespace fs = std::filesystem;

/// The least -DebugVerbose that shows each kind of line.
enum Detail { results = 0, repairs = 1, steps = 2, files = 3, places = 4 };

/// The converter's advice names the options of `convert`.
std::string in_own_terms(std::string message) {
  constexpr std::array<std::array<std::string_view, 2>, 4> terms{
      {{" --centre", " -MapCenter"},
       {" --scale", " -MapScale"},
       {" --replace", " -Replace"},
       {" with --palette", " as PALETTE"}}};
  for (const auto& [option, parameter] : terms) {
    const std::size_t at = message.find(option);
    if (at != std::string::npos) message.replace(at, option.size(), parameter);
  }
  return message;
}

/// Prints what the verbosity allows, and copies it to the log.
class Logger {
 public:
  Logger(const Console& console, const SectorCutRequest& request)
      : console_(console), verbosity_(request.verbosity) {
    console_.quiet = verbosity_ < results;
    if (!request.log) return;
    fs::path path = "debug.log";
    for (int number = 1; !request.options.replace && fs::exists(path); ++number) {
      path = fmt::format("DEBUG{:04}.LOG", number);
    }
    check_replaceable(path, FileKind::text);
    log_.open(path);
    if (!log_) throw InputError(path.string(), "cannot be written");
  }

  /// A silent run still logs its results.
  [[nodiscard]] bool tells(Detail detail) const { return detail <= std::max(verbosity_, 0); }

  void say(Detail detail, const std::string& line) {
    if (!tells(detail)) return;
    console_.result(line);
    record(line);
  }
  void notice(const std::string& line) {
    console_.notice(line);
    record(line);
  }
  void error(const std::string& line) {
    if (!console_.quiet) console_.error(line);
    record("error: " + line);
  }

 private:
  void record(const std::string& line) {
    if (log_.is_open()) log_ << printable(line) << '\n' << std::flush;
  }

  Console console_;
  int verbosity_;
  std::ofstream log_;
};

/// The files of the working folder that may be, or belong to, the levels that are asked for. It is
/// not read as a whole, since it may hold other games, and earlier results.
std::vector<fs::path> loose_files(const SectorCutRequest& request) {
  const std::string level = fs::path(request.level).filename().string();
  const fs::path folder = in_any_case(fs::path(request.level).parent_path());
  const bool names_file = level.find('.') != std::string::npos;
  const std::string mask = names_file ? level : level + ".*";
  constexpr std::array companions{"TILES*.ART", "PALETTE.DAT", "*.PAL", "*.BM", "*.O"};

  std::vector<fs::path> paths;
  std::error_code same_as_empty;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, same_as_empty)) {
    const std::string name = entry.path().filename().string();
    const auto is = [&](std::string_view kind) { return matches_mask(name, kind); };
    const bool is_level =
        is(mask) && (is("*.MAP") || is("*.LEV")) && (names_file || request.resources.empty());
    if (entry.is_regular_file() && (is_level || std::ranges::any_of(companions, is))) {
      paths.push_back(folder / name);
    }
  }
  std::ranges::sort(paths);
  return paths;
}

project::Project open_project(const SectorCutRequest& request, Logger& logger) {
  std::vector<fs::path> paths;
  for (const std::string& name : request.resources) paths.push_back(in_any_case(name));
  if (!request.level.empty()) std::ranges::move(loose_files(request), std::back_inserter(paths));
  if (paths.empty()) {
    throw InputError(request.level, "is not in the working folder; name its archive with -ResFile");
  }
  ProjectSettings settings;
  for (const fs::path& path : paths) {
    logger.say(steps, "Opening " + path.string());
    settings.inputs.push_back(path.string());
  }
  project::Project project(std::move(settings));
  for (const archive::Resource& file : project.stack().resources()) {
    if (!logger.tells(files)) break;
    logger.say(files, fmt::format("{:>10}  {}", file.read().size(), file.where()));
  }
  return project;
}

fs::path output_for(const SectorCutRequest& request, const std::string& mask,
                    const std::string& level) {
  if (request.target.empty() || mask.find_first_of("*?") != std::string::npos) {
    return output_in(request.target, level, request.options.format);
  }
  fs::path output = request.target;
  return matches_mask(request.target, "*.map") ? output : output.replace_extension(".map");
}

/// A palette is a file, or a member of one of the resources.
fs::path find_palette(const fs::path& name, const archive::Stack& stack) {
  const fs::path path = in_any_case(name);
  const archive::Resource* const member = stack.find(name.filename().string());
  return fs::exists(path) || member == nullptr ? path : fs::path(member->origin);
}

void tell_level(const convert::LevelReport& report, const project::OpenLevel& level,
                Logger& logger) {
  logger.say(results, fmt::format("{} -> {}: {} brushes, {} entities", report.name,
                                  report.output.string(), report.brushes, report.entities));
  for (const auto& [fault, count] : report.repairs) {
    logger.say(repairs, "  repaired " + counted(count, fault));
  }
  for (const std::string& notice : notices_of(report))
    logger.notice(report.name + ": " + in_own_terms(notice));
  if (!logger.tells(places)) return;
  for (const auto& pair : report.overlaps) {
    logger.say(places, fmt::format("  sectors {} and {} overlap", pair[0], pair[1]));
  }
  if (level.is_doom()) return;
  for (const world::Flaw& flaw : level.world().flaws) logger.say(places, "  " + describe(flaw));
}

void run(SectorCutRequest request, Logger& logger) {
  const project::Project project = open_project(request, logger);
  const archive::Stack& stack = project.stack();
  if (request.level.empty()) {
    logger.say(results, fmt::format("{}: {}, {}; -Level converts them", project.where(),
                                    counted(stack.resources().size(), "file"),
                                    counted(project.list(project::Scope::played).size(), "level")));
    return;
  }
  const std::string mask = fs::path(request.level).filename().string();
  const std::vector<std::size_t> levels = project.select(std::span(&mask, 1));
  std::vector<convert::Job> jobs;
  for (const std::size_t index : levels) {
    const project::LevelEntry& level = project.levels()[index];
    logger.say(steps, fmt::format("Converting {} ({})", level.where, level.format));
    jobs.push_back(convert::job_for(project, index, output_for(request, mask, level.name)));
  }
  convert::Options& options = request.options;
  if (!options.palette.empty()) options.palette = find_palette(options.palette, stack);

  // SectorCut writes only the pictures that it is asked for.
  options.textures = options.textures.value_or(convert::TextureKind::none);
  options.sky_box = false;

  const convert::Report report = convert_levels(stack, jobs, options);
  for (std::size_t i = 0; i < jobs.size(); ++i)
    tell_level(report.levels[i], {project, levels[i]}, logger);
  if (options.textures != convert::TextureKind::none) {
    logger.say(results,
               counted(report.textures, "texture") + " -> " + report.texture_output.string());
  }
  for (const std::string& notice : report.notices) logger.notice(notice);
}

}  // namespace

void add_sectorcut_command(Command& program) {
  const auto words = std::make_shared<std::vector<std::string>>();
  Command command = program.subcommand("sectorcut", "Convert levels with SectorCut's command line");
  command.raw_words(*words);
  command.action([words](const Console& console) {
    const SectorCutRequest request = parse_sectorcut(*words);
    if (request.help || words->empty()) {
      for (const std::string& line : sectorcut_help()) console.result(line);
      return request.help ? exit_done : exit_bad_input;
    }
    if (request.level.empty() && request.resources.empty()) {
      throw InputError("sectorcut", "needs -Level or -ResFile; see -Help");
    }
    Logger logger(console, request);
    try {
      run(request, logger);
      return exit_done;
    } catch (const InputError& error) {
      logger.error(in_own_terms(describe(error)));
      return exit_bad_input;
    }
  });
}

}  // namespace sectorkit::cli
