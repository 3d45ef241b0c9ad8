#include <memory>
#include <nlohmann/json.hpp>

#include "cli/table_report.hpp"
#include "reject/wording.hpp"

namespace sectorkit::cli {
namespace {

using reject::Explanation;
using reject::Origin;

struct Arguments {
  std::string input;
  std::string looker;
  std::string target;
  std::optional<std::string> options_file;
  CommonOptions common;
  SightArguments sight;
};

Json to_json(const Origin& origin) {
  return {{"option", origin.text}, {"file", origin.file}, {"line", origin.line}};
}

Json to_json(const std::optional<reject::Obstacle>& obstacle) {
  if (!obstacle) return {};
  return {{"kind", name_of(obstacle->kind)},
          {"linedef", obstacle->linedef},
          {"height", obstacle->height}};
}

ExitStatus run(const Arguments& arguments, const Console& console) {
  const std::uint32_t looker = parse_sector(arguments.looker);
  const std::uint32_t target = parse_sector(arguments.target);
  const doom::LevelFile file = doom::LevelFile::open(arguments.input);
  const std::size_t index = file.select_one(arguments.common.levels);
  const reject::OptionSource options(file, arguments.input, arguments.options_file);
  for (const std::string& notice : options.notices()) console.notice(notice);
  const doom::Level level = doom::read_level(file.levels()[index]);
  const reject::SightOptions sight = arguments.sight.options_for(file);
  const reject::LevelOptions level_options = options.for_level(index);
  const Explanation why = explain_pair(level, looker, target, level_options, sight);
  const bool tight_would_hide = why.is_visible && !arguments.sight.tight &&
                                would_steps_hide(level, looker, target, level_options, sight);
  if (!arguments.common.json) {
    for (const std::string& sentence : describe(looker, target, why, tight_would_hide)) {
      console.result(sentence);
    }
    return exit_done;
  }
  Json hidden_by = Json::array();
  for (const Origin& origin : why.hidden_by) hidden_by.push_back(to_json(origin));
  console.json({{"level", level.source.name},
                {"looker", looker},
                {"target", target},
                {"visible", why.is_visible},
                {"walls", why.is_walled_off},
                {"heights", why.is_hidden_by_heights},
                {"obstacle", to_json(why.obstacle)},
                {"tight_would_hide", tight_would_hide},
                {"line", cli::to_json(why.line)},
                {"hidden_by", hidden_by},
                {"shown_by", why.shown_by ? to_json(*why.shown_by) : Json()},
                {"stored_visible", why.is_stored_visible ? Json(*why.is_stored_visible) : Json()}});
  return exit_done;
}

}  // namespace

void add_why_command(Command& program) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      program.subcommand("why", "Show a sight line between two sectors, or what hides them");
  command.option("IN", arguments->input, "A WAD or a PK3").required();
  command.option("A", arguments->looker, "The looker's sector").required();
  command.option("B", arguments->target, "The target's sector").required();
  arguments->sight.declare_tight(command);
  arguments->sight.game.declare(command);
  declare_options_file(command, arguments->options_file);
  command.common_options(arguments->common);
  command.examples(
      {"sectorkit why mymap.wad 12 40", "sectorkit why freedoom1.wad 390 209 --level E1M6"});
  command.action([arguments](const Console& console) { return run(*arguments, console); });
}

}  // namespace sectorkit::cli
