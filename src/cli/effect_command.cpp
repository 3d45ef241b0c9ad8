#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/table_report.hpp"
#include "reject/build_file.hpp"
#include "reject/effects/simple_effect.hpp"
#include "reject/stored_effects.hpp"

namespace sectorkit::cli {
namespace {

struct Arguments {
  std::string input;
  std::vector<std::string> words;
  std::optional<std::string> output;
  CommonOptions common;
};

reject::SimpleEffect parse_effect(std::span<const std::string> words) {
  using reject::Keyword;
  const Keyword keyword = reject::find_keyword(words[0], std::array{Keyword::blind, Keyword::safe},
                                               {.file = "the command line"});
  if (words[1] != "0" && words[1] != "1") {
    throw InputError(words[1], "is not 0 or 1; for other distances, use an options file");
  }
  reject::SimpleEffect effect{.is_blind = keyword == Keyword::blind,
                              .sees_itself = words[1] == "1"};
  if (!same_name(words[2], "ALL")) effect.sector = parse_sector(words[2], "ALL");
  return effect;
}

ExitStatus run(Arguments& arguments, const Console& console) {
  const std::vector<std::string>& words = arguments.words;
  if (words.size() != 3 && words.size() != 4) {
    throw InputError("the command line", "write effect IN [LEVEL] SAFE|BLIND 0|1 SECTOR|ALL");
  }
  const reject::SimpleEffect effect = parse_effect(std::span(words).last(3));
  std::vector<std::string>& masks = arguments.common.levels;
  if (words.size() == 4) masks.push_back(words[0]);

  const doom::LevelFile file = doom::LevelFile::open(arguments.input);
  const std::size_t index = masks.empty() ? file.select({})[0] : file.select_one(masks);
  const doom::Level level = doom::read_level(file.levels()[index]);
  if (effect.sector) reject::check_sector(level, *effect.sector);
  const reject::RejectTable stored = reject::RejectTable::stored_in(level);
  const reject::RejectTable table = with_effect(stored, effect);
  const auto backup = reject::save_tables(
      file, {{index, table.lump()}}, {arguments.input, arguments.output.value_or(arguments.input)},
      is_misfit_with_effects(stored));

  const std::string& name = level.source.name;
  if (!stored.fits() && !stored.lump().empty()) {
    console.notice(name + ": the stored table had the wrong size, so nothing of it is kept");
  }
  if (backup) console.notice("The old file is kept as " + backup->string());
  const double efficiency = reject::efficiency(table.count(), table.sectors());
  if (arguments.common.json) {
    console.json({{"level", name}, {"sectors", table.sectors()}, {"efficiency", efficiency}});
    return exit_done;
  }
  console.result(fmt::format(
      "{}: {} is {}", name,
      effect.sector ? fmt::format("sector {}", *effect.sector) : "every sector",
      effect.is_blind ? (effect.sees_itself ? "blind to other sectors" : "completely blind")
                      : (effect.sees_itself ? "safe from other sectors" : "completely safe")));
  console.result(describe_efficiency(efficiency));
  return exit_done;
}

}  // namespace

void add_effect_command(Command& program) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = program.subcommand("effect", "Make a sector blind or safe in a stored table");
  command.option("IN", arguments->input, "A WAD or a PK3").required();
  command
      .option("WORDS", arguments->words,
              "[LEVEL] SAFE|BLIND 0|1 SECTOR|ALL; 1 spares the sector itself")
      .required();
  command.option("-o,--output", arguments->output, "The file to write; default: IN")
      .value_name("OUT");
  command.common_options(arguments->common);
  command.examples({"sectorkit effect mymap.wad blind 0 22",
                    "sectorkit effect mymap.wad MAP01 safe 1 43",
                    "sectorkit effect doom2.wad MAP02 blind 0 all -o peaceful.wad"});
  command.action([arguments](const Console& console) { return run(*arguments, console); });
}

}  // namespace sectorkit::cli
