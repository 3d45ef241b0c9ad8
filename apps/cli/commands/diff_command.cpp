#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/support/table_report.hpp"
#include "project/table_diff.hpp"

namespace sectorkit::cli {
namespace {

using reject::DiffSide;
using reject::LevelDiff;

struct DiffArguments {
  Inputs inputs;
  int pairs = 10;
};

std::string summary_of(const LevelDiff& diff, const std::array<std::string, 2>& files) {
  const auto& first = diff.sides[0].table;
  const auto& second = diff.sides[1].table;
  if (!first || !second) return "only in " + files[first ? 0 : 1];
  if (!diff.is_comparable()) {
    return fmt::format("{} against {}", counted(first->sectors(), "sector"), second->sectors());
  }
  if (!diff.differs()) return "the same";
  std::string text = fmt::format("efficiency {:.1f}% against {:.1f}%",
                                 reject::efficiency(first->count(), first->sectors()),
                                 reject::efficiency(second->count(), second->sectors()));
  if (first->lump().size() != second->lump().size()) {
    text += fmt::format(", {} against {}", counted(first->lump().size(), "byte"),
                        second->lump().size());
  }
  return text;
}

void print_diff(const Console& console, const LevelDiff& diff,
                const std::array<std::string, 2>& files) {
  console.result(diff.name + ": " + summary_of(diff, files));
  for (std::size_t i = 0; i < 2; ++i) {
    const DiffSide& side = diff.sides[i];
    if (side.only_hidden == 0) continue;
    std::string line =
        fmt::format("  only {} hides {}:", files[i], counted(side.only_hidden, "pair"));
    for (const auto& [looker, target] : side.examples)
      line += fmt::format(" {},{}", looker, target);
    console.result(line + (side.only_hidden > side.examples.size() ? " ..." : ""));
  }
}

Json side_json(const DiffSide& side) {
  if (!side.table) return {};
  return {{"sectors", side.table->sectors()},
          {"bytes", side.table->lump().size()},
          {"hidden_pairs", side.table->count()},
          {"only_hidden", side.only_hidden},
          {"examples", side.examples}};
}

ExitStatus run_diff(DiffArguments& arguments, const Console& console) {
  Inputs& inputs = arguments.inputs;
  inputs.resolve(console);
  if (inputs.settings.inputs.size() != 2)
    throw InputError("the command line", "write diff A B [LEVEL]");
  const std::array files{inputs.settings.inputs[0], inputs.settings.inputs[1]};
  // A stored table does not depend on any resource.
  const project::Project first({.inputs = {files[0]}});
  const project::Project second({.inputs = {files[1]}});
  std::vector<std::string> failures;
  bool differs = false;
  Json list = Json::array();
  for (const LevelDiff& diff : diff_tables(first, second, inputs.common.levels, arguments.pairs)) {
    failures.push_back(diff.failure);
    if (!diff.failure.empty()) continue;
    differs |= diff.differs();
    if (inputs.common.json) {
      list.push_back({{"level", diff.name},
                      {"differs", diff.differs()},
                      {"a", side_json(diff.sides[0])},
                      {"b", side_json(diff.sides[1])}});
    } else {
      print_diff(console, diff, files);
    }
  }
  if (inputs.common.json) console.json({{"levels", list}});
  const bool first_failed = print_failures(console, first, inputs.common, failures);
  if (print_failures(console, second, inputs.common, {}) || first_failed) return exit_bad_input;
  return differs ? exit_found_fault : exit_done;
}

}  // namespace

void add_diff_command(Command& program) {
  const auto arguments = std::make_shared<DiffArguments>();
  Command command = program.subcommand("diff", "Compare the tables of two files, level by level");
  arguments->inputs.declare_words(command, "Two WADs, PK3s or folders; and names of levels")
      .required();
  command.option("--pairs", arguments->pairs, "How many pairs to list for each side; default: 10")
      .between(0, 1'000'000)
      .value_name("N");
  arguments->inputs.declare_options(command);
  command.examples({"sectorkit diff old.wad new.wad",
                    "sectorkit diff old.wad new.wad --level MAP07 --pairs 100"});
  command.action([arguments](const Console& console) { return run_diff(*arguments, console); });
}

}  // namespace sectorkit::cli
