#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/table_report.hpp"
#include "reject/why.hpp"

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

std::string_view name_of(reject::Obstacle::Kind kind) {
  constexpr std::string_view names[] = {"closed", "sill", "lintel"};
  return names[static_cast<int>(kind)];
}

std::string describe(const reject::Obstacle& obstacle) {
  using enum reject::Obstacle::Kind;
  if (obstacle.kind == closed) return fmt::format("Linedef {} never opens.", obstacle.linedef);
  return fmt::format("The {} at linedef {} is never {} {}.", name_of(obstacle.kind),
                     obstacle.linedef, obstacle.kind == sill ? "below" : "above", obstacle.height);
}

void print(const Console& console, std::uint32_t looker, std::uint32_t target,
           const Explanation& why, bool tight_would_hide) {
  console.result(fmt::format("Sector {} {} sector {}.", looker,
                             why.is_visible ? "sees" : "does not see", target));
  if (why.is_walled_off) console.result("Walls block every line between them.");
  if (why.is_hidden_by_heights)
    console.result("Floors and ceilings block every line between them.");
  if (why.obstacle) console.result(describe(*why.obstacle));
  for (const Origin& origin : why.hidden_by) {
    console.result(fmt::format("Hidden by {} ({})", origin.text, origin.place()));
  }
  if (why.shown_by) {
    console.result(
        fmt::format("Made visible by {} ({})", why.shown_by->text, why.shown_by->place()));
  }
  if (why.line) {
    const char* const kind = why.is_hidden_by_heights ? " in plan"
                             : why.is_visible         ? ""
                                                      : " without the options";
    console.result(fmt::format("Sight line{}: {}", kind, cli::describe(*why.line)));
  } else if (why.is_visible && !why.shown_by && looker != target) {
    console.result("Sight cannot be ruled out, but there is no line to show.");
  }
  if (tight_would_hide) console.result("With --tight, steps hide the pair.");
  if (!why.is_stored_visible) {
    console.result("The stored table is missing or has the wrong size.");
  } else if (*why.is_stored_visible != why.is_visible && !tight_would_hide) {
    console.result(why.is_visible
                       ? "Yet the stored table hides the pair: an effect, or a blind spot."
                       : "The stored table leaves the pair to the engine's own test.");
  }
}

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
  reject::SightOptions sight = arguments.sight.options_for(file);
  const auto explain = [&] {
    return explain_pair(level, looker, target, options.for_level(index), sight);
  };
  const Explanation why = explain();
  sight.heights = reject::Heights::tight;
  const bool tight_would_hide = why.is_visible && !arguments.sight.tight && !explain().is_visible;
  if (!arguments.common.json) {
    print(console, looker, target, why, tight_would_hide);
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
