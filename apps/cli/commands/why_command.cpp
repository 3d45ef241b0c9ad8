#include <memory>
#include <nlohmann/json.hpp>

#include "cli/support/sector_word.hpp"
#include "cli/support/table_report.hpp"
#include "reject/query/wording.hpp"

namespace sectorkit::cli {
namespace {

using reject::Explanation;
using reject::Origin;

struct WhyArguments {
  Inputs inputs;
};

Json origin_json(const Origin& origin) {
  return {{"option", origin.text}, {"file", origin.file}, {"line", origin.line}};
}

Json obstacle_json(const std::optional<reject::Obstacle>& obstacle) {
  if (!obstacle) return {};
  return {{"kind", name_of(obstacle->kind)},
          {"linedef", obstacle->linedef},
          {"height", obstacle->height}};
}

ExitStatus run_why(WhyArguments& arguments, const Console& console) {
  std::vector<std::string>& words = arguments.inputs.words;
  if (words.size() < 3) throw InputError("the command line", "write why IN [LEVEL] A B");
  const std::array sectors{SectorWord(words.end()[-2]), SectorWord(words.back())};
  words.resize(words.size() - 2);
  arguments.inputs.resolve(console);
  const project::Project project = arguments.inputs.open();
  const project::OpenLevel open(project,
                                arguments.inputs.select_one(project, project::Scope::doom));
  tell_options(console, project);
  const doom::Level& level = open.stored();
  const std::uint32_t looker = sectors[0].one_in(open);
  const std::uint32_t target = sectors[1].one_in(open);
  const reject::SightOptions sight = open.sight_options();
  const reject::LevelOptions& level_options = open.options();
  const Explanation why = explain_pair(level, looker, target, level_options, sight);
  const bool tight_would_hide = why.is_visible && !project.settings().tight &&
                                would_steps_hide(level, looker, target, level_options, sight);
  if (!arguments.inputs.common.json) {
    std::vector<std::string> said = describe(looker, target, why);
    if (tight_would_hide) {
      // That accounts for a stored table which hides the pair.
      if (why.is_stored_visible) said = describe_sight(looker, target, why);
      said.insert(said.end() - (why.is_stored_visible ? 0 : 1),
                  "With --tight, steps hide the pair.");
    }
    for (const std::string& sentence : said) console.result(sentence);
    return exit_done;
  }
  Json hidden_by = Json::array();
  for (const Origin& origin : why.hidden_by) hidden_by.push_back(origin_json(origin));
  console.json({{"level", level.source.name},
                {"looker", looker},
                {"target", target},
                {"visible", why.is_visible},
                {"walls", why.is_walled_off},
                {"heights", why.is_hidden_by_heights},
                {"obstacle", obstacle_json(why.obstacle)},
                {"tight_would_hide", tight_would_hide},
                {"line", to_json(why.line)},
                {"hidden_by", hidden_by},
                {"shown_by", why.shown_by ? origin_json(*why.shown_by) : Json()},
                {"stored_visible", why.is_stored_visible ? Json(*why.is_stored_visible) : Json()}});
  return exit_done;
}

}  // namespace

void add_why_command(Command& program) {
  const auto arguments = std::make_shared<WhyArguments>();
  Command command =
      program.subcommand("why", "Show a sight line between two sectors, or what hides them");
  arguments->inputs
      .declare_words(command,
                     "Files, [LEVEL], and the looker's and the target's sector: numbers, or tag:N")
      .required();
  arguments->inputs.declare_tight(command);
  arguments->inputs.declare_options_file(command);
  arguments->inputs.declare_options(command);
  command.examples({"sectorkit why mymap.wad 12 40", "sectorkit why freedoom1.wad E1M6 390 209"});
  command.action([arguments](const Console& console) { return run_why(*arguments, console); });
}

}  // namespace sectorkit::cli
