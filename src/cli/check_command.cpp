#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "check/doom_check.hpp"
#include "check/world_check.hpp"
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
};

struct Report {
  std::string level;
  std::string rules;  ///< What the level was taken for.
  std::vector<Finding> findings;
};

/// Returns whether every level could be read.
bool check_doom_levels(const Arguments& arguments, const Console& console,
                       std::vector<Report>& reports) {
  const doom::LevelFile file = doom::LevelFile::open(arguments.input);
  const std::vector<std::size_t> levels = file.select(arguments.common.levels);
  const movers::GameSetup setup = arguments.game.setup(file);
  const reject::OptionSource options(file, arguments.input, arguments.options_file);
  reports.resize(levels.size());
  const std::vector<std::string> failures =
      for_each_level(file, levels, [&](std::size_t i, const doom::Level& level) {
        const movers::Machinery machinery(level, setup);
        const reject::SpotCheck spots =
            reject::spot_check(level, options.for_level(levels[i]), setup);
        reports[i] = {
            level.source.name, machinery.rules().describe(),
            check::check_level(machinery, {spots.pairs, spots.example[0], spots.example[1]})};
      });
  std::erase_if(reports, [](const Report& report) { return report.level.empty(); });
  return !print_failures(console, file, failures);
}

/// The same for the engines that keep each level in a file.
bool check_file_levels(const archive::Stack& stack, const Arguments& arguments,
                       const Console& console, std::vector<Report>& reports) {
  bool is_whole = true;
  for (const levels::Entry& level : levels::select_levels(stack, arguments.common.levels)) {
    if (!level.inspect) {
      console.notice(level.where + ": a Doom level is checked only when its own file is named");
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

bool check_levels(const Arguments& arguments, const Console& console,
                  std::vector<Report>& reports) {
  const std::string& input = arguments.input;
  if (matches_mask(input, "*.wad")) return check_doom_levels(arguments, console, reports);
  const archive::Stack stack(std::span(&input, 1));
  const std::vector<levels::Entry> levels = levels::list_levels(stack);
  const bool is_doom =
      !levels.empty() && std::ranges::none_of(levels, [](const levels::Entry& level) {
        return level.inspect != nullptr;
      });
  return is_doom ? check_doom_levels(arguments, console, reports)
                 : check_file_levels(stack, arguments, console, reports);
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
      "{}: {}; {}", report.level,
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

ExitStatus run(const Arguments& arguments, const Console& console) {
  std::vector<Report> reports;
  const bool is_whole = check_levels(arguments, console, reports);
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
  command.option("IN", arguments->input, "A WAD, PK3, GRP, RFF, GOB, MAP or LEV").required();
  command.option("--ignore", arguments->ignored, "Leave out the findings with these codes")
      .comma_separated()
      .value_name("CODE,...");
  arguments->game.declare(command);
  declare_options_file(command, arguments->options_file);
  command.common_options(arguments->common);
  command.examples({"sectorkit check mymap.wad",
                    "sectorkit check mymap.wad --with doom2.wad --ignore instant-move --json"});
  command.action([arguments](const Console& console) { return run(*arguments, console); });
}

}  // namespace sectorkit::cli
