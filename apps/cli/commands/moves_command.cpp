#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/support/table_report.hpp"
#include "play/simulation/listing.hpp"
#include "play/simulation/wording.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::cli {
namespace {

using namespace play;

struct MovesArguments {
  Inputs inputs;
  std::optional<int> line;
  std::vector<int> fire;
  std::optional<int> tics;
};

/// Triggers that do the same.
using Group = std::vector<const Trigger*>;

Json number(double value) {
  const auto whole = static_cast<std::int64_t>(value);
  return static_cast<double>(whole) == value ? Json(whole) : Json(value);
}

Json heading_json(const Machinery& machinery) {
  const Rules& rules = machinery.rules();
  return {{"level", machinery.level().source.name},
          {"game", to_lower(name_of(rules.game))},
          {"engine", to_lower(name_of(rules.engine))}};
}

Json motion_json(const Action& action, const Motion& motion) {
  constexpr std::string_view roles[] = {"tagged", "step", "ring"};
  Json json{{"sector", motion.sector},
            {"plane", name_of(motion.plane)},
            {"role", roles[static_cast<int>(motion.role)]},
            {"from", number(motion.from)},
            {"to", number(motion.to)},
            {"speed", number(motion.speed)},
            {"tics", motion.tics()}};
  if (motion.back) json["back"] = number(*motion.back);
  if (motion.model != no_index) json["model"] = motion.model;
  if (action.cycle == Cycle::perpetual) json["period"] = motion.period(action.wait);
  return json;
}

Json firing_json(const Machinery& machinery, const Group& group, const Firing& firing) {
  const Trigger& trigger = *group[0];
  const Action& action = trigger.action;
  const std::span<const std::uint32_t> sectors = machinery.sectors_of(trigger);
  Json json{{"source", describe_source(trigger)},
            {"lines", Json::array()},
            {"special", action.special},
            {"tag", action.names_tag() ? action.tag : 0},
            {"trigger", trigger_code(action)},
            {"kind", name_of(action.kind)},
            {"action", describe(action)},
            {"sectors", std::vector(sectors.begin(), sectors.end())},
            {"moves", Json::array()},
            {"changes", Json::array()},
            {"lights", Json::array()}};
  if (!action.names_tag()) json["argument"] = action.tag;
  for (const Trigger* member : group) {
    if (member->source == Trigger::Source::line) json["lines"].push_back(member->index);
  }
  for (const Motion& motion : firing.motions) json["moves"].push_back(motion_json(action, motion));
  for (const FlatChange& change : firing.flat_changes) {
    json["changes"].push_back({{"sector", change.sector},
                               {"plane", name_of(change.plane)},
                               {"model", change.model},
                               {"flat", change.flat}});
    if (change.special) json["changes"].back()["special"] = *change.special;
  }
  for (const Firing::LightChange& light : firing.relights) {
    json["lights"].push_back({{"sector", light.sector}, {"from", light.from}, {"to", light.to}});
  }
  if (const std::optional<bool> in_phase = stays_in_phase(action, firing))
    json["in_phase"] = *in_phase;
  return json;
}

void print_moves(const Console& console, const Machinery& machinery, const Group& group,
                 const Firing& firing) {
  const Trigger& trigger = *group[0];
  const Action& action = trigger.action;
  console.result(fmt::format("  {}: {}", describe_sources(group), describe_special(trigger)));
  const std::vector<std::string> lines = describe(trigger, firing, machinery.rules());
  for (const std::string& line : lines) console.result("    " + line);
  if (!lines.empty() || !action.acts_on_sectors()) return;
  const std::size_t count = machinery.sectors_of(trigger).size();
  console.result(count == 0
                     ? "    has no sector to act on"
                     : fmt::format("    acts on {} while they move", counted(count, "sector")));
}

std::vector<Group> groups_to_list(const Machinery& machinery, std::optional<int> line) {
  if (line) return {{&machinery.expect_trigger(*line)}};
  return listed_triggers(machinery);
}

void list_level(const MovesArguments& arguments, const Console& console, const Machinery& machinery,
                const std::string& label, Json& levels) {
  Simulation simulation(machinery);
  const std::vector<Group> groups = groups_to_list(machinery, arguments.line);
  if (arguments.inputs.common.json) {
    levels.push_back(heading_json(machinery));
    Json& triggers = levels.back()["triggers"] = Json::array();
    for (const Group& group : groups)
      triggers.push_back(firing_json(machinery, group, simulation.preview(*group[0])));
    return;
  }
  console.result(fmt::format("{}: {}", label, machinery.rules().describe()));
  for (const Group& group : groups)
    print_moves(console, machinery, group, simulation.preview(*group[0]));
  if (groups.empty()) console.result("  no triggers");
}

/// What differs from the stored sector.
std::string differences(const SectorState& before, const SectorState& after) {
  std::string text;
  const auto compare = [&](std::string_view name, const auto& old_value, const auto& new_value) {
    if (old_value != new_value)
      text += fmt::format("{}{} {} -> {}", text.empty() ? "" : ", ", name, old_value, new_value);
  };
  compare("floor", before.floor, after.floor);
  compare("ceiling", before.ceiling, after.ceiling);
  compare("flat", before.floor_flat, after.floor_flat);
  compare("ceiling flat", before.ceiling_flat, after.ceiling_flat);
  compare("special", before.special, after.special);
  compare("light", before.light, after.light);
  return text;
}

void play_level(const MovesArguments& arguments, const Console& console,
                const Machinery& machinery) {
  Simulation simulation(machinery);
  const std::vector<SectorState> before = simulation.sectors();
  const std::vector<Firing> firings = simulation.play(arguments.fire, arguments.tics);
  if (arguments.inputs.common.json) {
    Json json = heading_json(machinery);
    json["tics"] = simulation.tic();
    Json& sectors = json["sectors"] = Json::array();
    for (const SectorState& sector : simulation.sectors()) {
      sectors.push_back({{"floor", number(sector.floor)},
                         {"ceiling", number(sector.ceiling)},
                         {"flat", sector.floor_flat},
                         {"ceiling_flat", sector.ceiling_flat},
                         {"special", sector.special},
                         {"light", sector.light}});
    }
    return console.json(json);
  }
  console.result(
      fmt::format("{}: {}", machinery.level().source.name, machinery.rules().describe()));
  for (std::size_t i = 0; i < firings.size(); ++i) {
    print_moves(console, machinery, {&machinery.expect_trigger(arguments.fire[i])}, firings[i]);
  }
  console.result(fmt::format("After {}:", counted(simulation.tic(), "tic")));
  bool is_same = true;
  for (std::uint32_t i = 0; i < before.size(); ++i) {
    std::string text = differences(before[i], simulation.sectors()[i]);
    if (simulation.is_moving(i)) text += text.empty() ? "busy" : ", busy";
    if (!text.empty()) console.result(fmt::format("  sector {}: {}", i, text));
    is_same &= text.empty();
  }
  if (is_same) console.result("  every sector is as stored");
}

ExitStatus run_moves(MovesArguments& arguments, const Console& console) {
  arguments.inputs.resolve(console);
  const project::Project project = arguments.inputs.open();
  std::ignore = project.game();
  const bool plays = !arguments.fire.empty() || arguments.tics;
  if (plays && arguments.line)
    throw InputError("--line", "describes a line, so it cannot go with --fire or --tics");
  const std::vector<std::size_t> chosen =
      plays || arguments.line
          ? std::vector{arguments.inputs.select_one(project, project::Scope::doom)}
          : arguments.inputs.select(project, project::Scope::doom);
  Json levels = Json::array();
  std::vector<std::string> failures;
  for (const std::size_t index : chosen) {
    try {
      const project::OpenLevel level(project, index);
      const Machinery& machinery = level.machinery();
      if (plays) {
        play_level(arguments, console, machinery);
      } else {
        list_level(arguments, console, machinery, project.label_of(index), levels);
        if (!levels.empty()) add_where(levels.back(), project, index);
      }
    } catch (const InputError& error) {
      failures.emplace_back(error.what());
    }
  }
  if (!levels.empty()) console.json({{"levels", std::move(levels)}});
  return print_failures(console, project, arguments.inputs.common, failures) ? exit_bad_input
                                                                             : exit_done;
}

}  // namespace

void add_moves_command(Command& program) {
  const auto arguments = std::make_shared<MovesArguments>();
  Command command =
      program.subcommand("moves", "Say what each trigger does, or play some in order");
  arguments->inputs.declare_words(command).required();
  command.option("--line", arguments->line, "Describe only this linedef").value_name("N");
  command
      .option("--fire", arguments->fire,
              "Fire these linedefs, each when the moves before it have ended")
      .comma_separated()
      .value_name("N,...");
  command
      .option("--tics", arguments->tics,
              "Stop this many tics after the last one fires; a second has 35")
      .between(0, 1'000'000)
      .value_name("N");
  arguments->inputs.declare_options(command);
  command.examples({"sectorkit moves mymap.wad",
                    "sectorkit moves freedoom2.wad --level MAP01 --line 145",
                    "sectorkit moves mymap.wad --fire 145,447 --tics 35 --json"});
  command.action([arguments](const Console& console) { return run_moves(*arguments, console); });
}

}  // namespace sectorkit::cli
