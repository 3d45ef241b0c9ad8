#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "check/codes.hpp"
#include "cli/support/batch.hpp"
#include "cli/support/table_report.hpp"
#include "project/findings.hpp"
#include "project/regions_files.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::cli {
namespace {

using check::Finding;
using check::Severity;

struct CheckArguments {
  Inputs inputs;
  std::vector<std::string> ignored;
  std::vector<std::string> regions;
  Batch batch{.scope = project::Scope::all};
};

Json finding_json(const std::string& level, const Finding& finding) {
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

void print_check(const Console& console, std::string_view label, std::string_view rules,
                 std::span<const Finding> findings) {
  console.result(fmt::format("{}: {}; {}", label,
                             findings.empty() ? "no findings" : counted(findings.size(), "finding"),
                             rules));
  for (const Finding& finding : findings) {
    const std::string place =
        finding.position
            ? fmt::format(" at ({:.0f}, {:.0f})", (*finding.position)[0], (*finding.position)[1])
            : "";
    console.result(fmt::format("  {} {}{}: {}", name_of(finding.severity), finding.code, place,
                               finding.message));
  }
}

ExitStatus run_check(const CheckArguments& arguments, const Target& target,
                     const Console& console) {
  const project::Project& project = target.project;
  const CommonOptions& common = arguments.inputs.common;
  std::vector<regions::RegionsFile> regions;
  std::ranges::transform(arguments.regions, std::back_inserter(regions), project::load_regions);
  const project::ProjectFindings found =
      check_project(project, target.levels, arguments.inputs.waivers, regions);
  bool has_fault = false;
  Json list = Json::array();
  const auto report = [&](std::optional<std::size_t> level, std::string_view rules,
                          std::span<const Finding> findings) {
    if (!common.json)
      print_check(console, level ? project.label_of(*level) : "The file", rules, findings);
    for (const Finding& finding : findings) {
      has_fault |= finding.severity != Severity::info;
      if (!common.json) continue;
      list.push_back(finding_json(level ? project.levels()[*level].name : "", finding));
      if (level) add_where(list.back(), project, *level);
    }
  };
  std::vector<std::string> failures;
  for (const project::LevelFindings& level : found.levels) {
    failures.push_back(level.failure);
    if (level.failure.empty()) report(level.level, level.rules, level.findings);
  }
  if (!found.in_files.empty()) report(std::nullopt, "outside the levels", found.in_files);
  if (common.json) console.json({{"findings", std::move(list)}});
  if (found.waived != 0) console.notice("Left out " + counted(found.waived, "waived finding"));
  if (print_failures(console, project, common, std::move(failures))) return exit_bad_input;
  return has_fault ? exit_found_fault : exit_done;
}

}  // namespace

void add_check_command(Command& program) {
  const auto arguments = std::make_shared<CheckArguments>();
  Command command =
      program.subcommand("check", "Find mistakes in a level's actions, geometry and table");
  arguments->inputs.declare_words(command).required();
  arguments->batch.declare(command);
  command.option("--ignore", arguments->ignored, "Leave out the findings with these codes")
      .comma_separated()
      .value_name("CODE,...");
  command.option("--regions", arguments->regions, "Also check this regions file; may be repeated")
      .value_name("FILE");
  arguments->inputs.declare_options_file(command);
  arguments->inputs.declare_options(command);
  command.examples({"sectorkit check mymap.wad", "sectorkit check maps",
                    "sectorkit check mymap.wad --with doom2.wad --ignore instant-move --json"});
  command.action([arguments](const Console& console) {
    if (arguments->batch.is_wanted && !arguments->regions.empty())
      throw InputError("--regions", "is for one project's levels, so it cannot go with --batch");
    arguments->inputs.resolve(console);
    for (const std::string& word : arguments->ignored)
      arguments->inputs.waivers.push_back({check::known_code(word)});
    return arguments->batch.run(arguments->inputs, console,
                                std::bind_front(run_check, std::cref(*arguments)));
  });
}

}  // namespace sectorkit::cli
