#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/commands/inspect_place.hpp"
#include "cli/commands/view_picture.hpp"
#include "cli/support/inputs.hpp"
#include "cli/support/sector_word.hpp"
#include "cli/support/table_report.hpp"
#include "reject/inspect.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::cli {
namespace {

using reject::RejectTable;

struct InspectArguments {
  Inputs inputs;
  std::optional<std::string> picture;
  PlaceQuestion place;
};

/// One level's answer, in both forms.
struct Answer {
  std::vector<std::string>& lines;
  Json& json;
};

void add_view(Answer& answer, const RejectTable& table, std::uint32_t sector) {
  const std::vector<std::uint32_t> targets = visible_from(table, sector);
  std::string list;
  for (const std::uint32_t target : targets)
    list += (list.empty() ? "" : ",") + std::to_string(target);
  answer.lines.push_back(fmt::format("Sectors visible from sector {}: {}", sector, list));
  answer.json.update({{"sector", sector}, {"visible", targets}});
}

void add_test(Answer& answer, const RejectTable& table) {
  const std::uint64_t effects = count_effects(table);
  answer.lines.emplace_back(effects == 0 ? "No special effects found..."
                                         : "Special effects found...");
  answer.json.update({{"special_effects", effects != 0}, {"one_way_pairs", effects}});
}

void add_summary(Answer& answer, const RejectTable& table, const reject::SparedTests& spared) {
  const std::uint64_t hidden = table.count();
  const double efficiency = reject::efficiency(hidden, table.sectors());
  answer.lines = {describe_efficiency(efficiency),
                  fmt::format("Hidden pairs: {} of {}", hidden, table.sectors() * table.sectors()),
                  spared.percent
                      ? fmt::format("Sight tests spared: {:.1f}% ({})", *spared.percent,
                                    counted(spared.monsters, "monster"))
                      : "Sight tests spared: unknown, as none of the game's monsters is here"};
  answer.json.update({{"efficiency", efficiency},
                      {"hidden_pairs", hidden},
                      {"monsters", spared.monsters},
                      {"tests_spared", spared.percent ? Json(*spared.percent) : Json()}});
}

ExitStatus run_inspect(InspectArguments& arguments, const Console& console) {
  Inputs& inputs = arguments.inputs;
  std::vector<std::string>& words = inputs.words;
  const bool is_test = words.size() > 1 && same_name(words.back(), "TEST");
  std::optional<SectorWord> sector;
  if (words.size() > 1 && SectorWord::looks_like_one(words.back()))
    sector.emplace(words.back(), "TEST");
  if (is_test || sector) words.pop_back();
  arguments.inputs.resolve(console);
  const project::Project project = arguments.inputs.open();
  std::vector<std::size_t> levels = inputs.select(project, project::Scope::doom);
  const bool is_place = arguments.place.at.has_value();
  if (is_place && (is_test || sector))
    throw InputError("--at", "goes with neither a sector nor TEST");
  if ((sector || is_place) && inputs.common.levels.empty()) levels.resize(1);
  if (arguments.picture && (!sector || levels.size() != 1)) {
    throw InputError("--picture", "needs one level and a sector: inspect IN [LEVEL] SECTOR");
  }

  std::vector<std::vector<std::string>> lines(levels.size());
  std::vector<Json> values(levels.size());
  const std::vector<std::string> failures =
      for_each_level(project, levels, [&](std::size_t i, const project::OpenLevel& open) {
        if (is_place)
          return describe_place(open.machinery(), project.textures(), arguments.place, lines[i],
                                values[i]);
        const doom::Level& level = open.stored();
        const RejectTable table = RejectTable::stored_in(level);
        Answer answer{lines[i], values[i]};
        answer.json = {{"level", level.source.name},
                       {"sectors", table.sectors()},
                       {"has_right_size", table.has_right_size()}};
        if (sector) {
          const std::uint32_t looker = sector->one_in(open);
          add_view(answer, table, looker);
          if (arguments.picture) write_view_picture(*arguments.picture, level, looker);
        } else if (is_test) {
          add_test(answer, table);
        } else {
          add_summary(answer, table,
                      spared_tests(table, level, detect_rules(level, project.game()).game));
        }
        if (!table.has_right_size()) answer.lines.push_back("Wrong size: " + describe_size(table));
      });

  Json list = Json::array();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (!failures[i].empty()) continue;
    add_where(values[i], project, levels[i]);
    list.push_back(values[i]);
    if (arguments.inputs.common.json) continue;
    if (levels.size() > 1) console.result(project.label_of(levels[i]));
    for (const std::string& line : lines[i]) console.result((levels.size() > 1 ? "  " : "") + line);
  }
  if (arguments.inputs.common.json) console.json({{"levels", list}});
  return print_failures(console, project, inputs.common, failures) ? exit_bad_input : exit_done;
}

}  // namespace

void add_inspect_command(Command& program) {
  const auto arguments = std::make_shared<InspectArguments>();
  Command command =
      program.subcommand("inspect", "Show what a stored table hides, and what that saves");
  arguments->inputs
      .declare_words(
          command, "Files, [LEVEL] [SECTOR|tag:N|TEST]: what a sector sees, or a test for effects")
      .required();
  command.option("--picture", arguments->picture, "Draw the sector's view, as a .png or an .svg")
      .value_name("FILE");
  command
      .option("--at", arguments->place.at,
              "Instead, list the solid spans and standing heights at this place")
      .value_name("X,Y");
  command
      .option("--radius", arguments->place.radius,
              "With --at: of the thing that stands there; default: 16, a player's")
      .between(0, 1024)
      .value_name("UNITS");
  arguments->inputs.declare_options(command);
  command.examples({"sectorkit inspect mymap.wad", "sectorkit inspect doom2.wad MAP02 17",
                    "sectorkit inspect mymap.wad test",
                    "sectorkit inspect risen3d.wad --at 352,560 --with doom2.wad"});
  command.action([arguments](const Console& console) { return run_inspect(*arguments, console); });
}

}  // namespace sectorkit::cli
