#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "check/doom_check.hpp"
#include "check/file_check.hpp"
#include "check/world_check.hpp"
#include "cli/batch.hpp"
#include "cli/game_options.hpp"
#include "cli/table_report.hpp"
#include "levels/catalog.hpp"
#include "reject/spot_check.hpp"

namespace sectorkit::cli {
namespace {

using check::Finding;
using check::Severity;

struct Arguments {
  std::string input;
  std::optional<std::string> options_file;
  std::vector<std::string> ignored;
  CommonOptions common;
  GameOptions game;
  Batch batch{
      .file_masks = {"*.wad", "*.pk3", "*.zip", "*.grp", "*.rff", "*.gob", "*.map", "*.lev"}};
};

struct Report {
  std::string level;  ///< Empty for what belongs to none.
  std::string rules;  ///< What the level was taken for.
  std::vector<Finding> findings;
};

/// Returns whether every level could be read.
bool check_doom_levels(const Arguments& arguments, const Target& target, const Console& console,
                       std::vector<Report>& reports) {
  const doom::LevelFile file = target.open();
  const std::vector<std::size_t> levels = target.select(file);
  const movers::GameSetup setup = arguments.game.setup(file);
  const reject::OptionSource options = target.options(file, arguments.options_file);
  reports.resize(levels.size());
  const std::vector<std::string> failures =
      for_each_level(file, levels, [&](std::size_t i, const doom::Level& level) {
        const movers::Machinery machinery(level, setup);
        const reject::SpotCheck spots =
            reject::spot_check(level, options.for_level(levels[i]), setup);
        reports[i] = {level.source.name, machinery.rules().describe(),
                      check::check_level(machinery, {spots.pairs, spots.example[0],
                                                     spots.example[1], spots.lost})};
      });
  std::erase_if(reports, [](const Report& report) { return report.level.empty(); });
  if (target.masks.empty()) return !print_failures(console, file, failures);

  // Of a PK3's damaged WADs, only those count that hold a level which was asked for.
  std::vector<std::string> errors = failures;
  for (const auto& lost : file.lost_levels()) {
    if (std::ranges::any_of(target.masks, std::bind_front(matches_mask, lost.first))) {
      errors.push_back(lost.second);
    } else {
      console.notice(lost.second);
    }
  }
  std::erase(errors, "");
  for (const std::string& error : errors) console.error(error);
  return errors.empty();
}

/// The same for the engines that keep each level in a file.
bool check_file_levels(const std::vector<levels::Entry>& levels, const Console& console,
                       std::vector<Report>& reports) {
  bool is_whole = true;
  for (const levels::Entry& level : levels) {
    if (!level.inspect) {
      console.notice(level.where +
                     ": a Doom level is checked only with --batch, or when its own file is named");
      continue;
    }
    try {
      reports.push_back({level.name, level.format, check::check_world(level.inspect())});
    } catch (const InputError& error) {
      console.error(error.what());
      is_whole = false;
    }
  }
  return is_whole;
}

bool check_levels(const Arguments& arguments, const Target& target, const archive::Stack& stack,
                  const Console& console, std::vector<Report>& reports) {
  if (matches_mask(target.path, "*.wad")) {
    return check_doom_levels(arguments, target, console, reports);
  }
  std::vector<std::string> names;
  bool has_file_level = false;
  for (const levels::Entry& level : levels::list_levels(stack)) {
    names.insert(names.end(), {level.name, level.name + level.extension});
    has_file_level |= level.inspect != nullptr;
  }
  if (!names.empty() && !has_file_level) {
    return check_doom_levels(arguments, target, console, reports);
  }
  // A batch passes over a file without levels, but the damaged part may have held some.
  const bool is_lost = names.empty() && !stack.damaged().empty();
  return check_file_levels(
      levels::select_levels(stack, is_lost ? target.masks : target.masks_among(names)), console,
      reports);
}

Json to_json(const std::string& level, const Finding& finding) {
  Json json{{"severity", name_of(finding.severity)},
            {"code", finding.code},
            {"message", finding.message},
            {"level", level}};
  if (finding.line) json["line"] = *finding.line;
  if (finding.sector) json["sector"] = *finding.sector;
  if (finding.thing) json["thing"] = *finding.thing;
  if (finding.position) json["position"] = *finding.position;
  return json;
}

void print(const Console& console, const Report& report) {
  console.result(fmt::format(
      "{}: {}; {}", report.level.empty() ? "The file" : report.level,
      report.findings.empty() ? "no findings" : counted(report.findings.size(), "finding"),
      report.rules));
  for (const Finding& finding : report.findings) {
    const std::string place =
        finding.position
            ? fmt::format(" at ({:.0f}, {:.0f})", (*finding.position)[0], (*finding.position)[1])
            : "";
    console.result(fmt::format("  {} {}{}: {}", name_of(finding.severity), finding.code, place,
                               finding.message));
  }
}

ExitStatus run(const Arguments& arguments, const Target& target, const Console& console) {
  std::vector<Report> reports;
  const archive::Stack stack(std::span(&target.path, 1));
  const bool is_whole = check_levels(arguments, target, stack, console, reports);
  if (std::vector<Finding> findings = check::check_files(stack); !findings.empty()) {
    reports.push_back({"", "outside the levels", std::move(findings)});
  }
  bool has_fault = false;
  Json list = Json::array();
  for (Report& report : reports) {
    std::erase_if(report.findings, [&](const Finding& finding) {
      return std::ranges::count(arguments.ignored, finding.code) != 0;
    });
    for (const Finding& finding : report.findings) {
      has_fault |= finding.severity != Severity::info;
      if (arguments.common.json) list.push_back(to_json(report.level, finding));
    }
    if (!arguments.common.json) print(console, report);
  }
  if (arguments.common.json) console.json({{"findings", std::move(list)}});
  return !is_whole ? exit_bad_input : has_fault ? exit_found_fault : exit_done;
}

}  // namespace

void add_check_command(Command& program) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      program.subcommand("check", "Find mistakes in a level's actions, geometry and table");
  command.option("IN", arguments->input, "A WAD, PK3, GRP, RFF, GOB, MAP or LEV; or a folder")
      .required();
  arguments->batch.declare(command);
  command.option("--ignore", arguments->ignored, "Leave out the findings with these codes")
      .comma_separated()
      .value_name("CODE,...");
  arguments->game.declare(command);
  declare_options_file(command, arguments->options_file);
  command.common_options(arguments->common);
  command.examples({"sectorkit check mymap.wad", "sectorkit check maps --batch",
                    "sectorkit check mymap.wad --with doom2.wad --ignore instant-move --json"});
  command.action([arguments](const Console& console) {
    arguments->game.read_files();
    return arguments->batch.run(arguments->input, arguments->common, console,
                                std::bind_front(run, std::cref(*arguments)));
  });
}

}  // namespace sectorkit::cli
