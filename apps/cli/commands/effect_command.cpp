#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/support/sector_word.hpp"
#include "cli/support/table_report.hpp"
#include "project/saving.hpp"
#include "reject/build/stored_effects.hpp"
#include "reject/effects/simple_effect.hpp"

namespace sectorkit::cli {
namespace {

struct EffectArguments {
  Inputs inputs;
  std::optional<std::string> output;
};

reject::SimpleEffect parse_effect(std::span<const std::string> words) {
  using reject::Keyword;
  const Keyword keyword = reject::find_keyword(words[0], std::array{Keyword::blind, Keyword::safe},
                                               {.file = "the command line"});
  if (words[1] != "0" && words[1] != "1") {
    throw InputError(words[1], "is not 0 or 1; for other distances, use an options file");
  }
  return {.is_blind = keyword == Keyword::blind, .sees_itself = words[1] == "1"};
}

ExitStatus run_effect(EffectArguments& arguments, const Console& console) {
  Inputs& inputs = arguments.inputs;
  std::vector<std::string>& words = inputs.words;
  if (words.size() < 4) {
    throw InputError("the command line", "write effect IN [LEVEL] SAFE|BLIND 0|1 SECTOR|ALL");
  }
  reject::SimpleEffect effect = parse_effect(std::span(words).last(3));
  std::optional<SectorWord> named;
  if (!same_name(words.back(), "ALL")) named.emplace(words.back(), "ALL");
  words.resize(words.size() - 3);
  inputs.resolve(console);
  inputs.keep_last(console);

  const project::Project project = inputs.open();
  constexpr auto scope = project::Scope::doom;
  const std::size_t index = inputs.common.levels.empty() ? inputs.select(project, scope)[0]
                                                         : inputs.select_one(project, scope);
  const project::OpenLevel open(project, index);
  const doom::Level& level = open.stored();
  const reject::RejectTable stored = reject::RejectTable::stored_in(level);
  reject::RejectTable table = named ? stored : with_effect(stored, effect);
  const std::vector<std::uint32_t> sectors =
      named ? named->all_in(open) : std::vector<std::uint32_t>();
  for (const std::uint32_t sector : sectors) {
    effect.sector = sector;
    table = with_effect(table, effect);
  }
  const auto backup = save_levels(project, with_tables(project, {{index, table.lump()}}),
                                  {arguments.output.value_or(project.file().where)},
                                  is_misfit_with_effects(stored));

  const std::string& name = level.source.name;
  if (!stored.fits() && !stored.lump().empty()) {
    console.notice(name + ": the stored table had the wrong size, so nothing of it is kept");
  }
  if (backup) console.notice("The old file is kept as " + backup->string());
  const double efficiency = reject::efficiency(table.count(), table.sectors());
  if (arguments.inputs.common.json) {
    console.json({{"level", name}, {"sectors", table.sectors()}, {"efficiency", efficiency}});
    return exit_done;
  }
  console.result(fmt::format(
      "{}: {} is {}", name,
      sectors.size() > 1 ? "each of " + counted(sectors.size(), "sector")
      : named            ? fmt::format("sector {}", sectors[0])
                         : "every sector",
      effect.is_blind ? (effect.sees_itself ? "blind to other sectors" : "completely blind")
                      : (effect.sees_itself ? "safe from other sectors" : "completely safe")));
  console.result(describe_efficiency(efficiency));
  return exit_done;
}

}  // namespace

void add_effect_command(Command& program) {
  const auto arguments = std::make_shared<EffectArguments>();
  Command command = program.subcommand("effect", "Make a sector blind or safe in a stored table");
  arguments->inputs
      .declare_words(
          command,
          "A WAD or a PK3, [LEVEL] SAFE|BLIND 0|1 SECTOR|tag:N|ALL; 1 spares the sector itself")
      .required();
  command.option("-o,--output", arguments->output, "The file to write; default: IN")
      .value_name("OUT");
  arguments->inputs.declare_options(command);
  command.examples({"sectorkit effect mymap.wad blind 0 22",
                    "sectorkit effect mymap.wad MAP01 safe 1 43",
                    "sectorkit effect doom2.wad MAP02 blind 0 all -o peaceful.wad"});
  command.action([arguments](const Console& console) { return run_effect(*arguments, console); });
}

}  // namespace sectorkit::cli
