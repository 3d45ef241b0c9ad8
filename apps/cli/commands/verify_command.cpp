#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/support/batch.hpp"
#include "cli/support/progress_bar.hpp"
#include "cli/support/table_report.hpp"
#include "reject/query/verify.hpp"

namespace sectorkit::cli {
namespace {

using reject::Verification;

struct VerifyArguments {
  Inputs inputs;
  Batch batch;
  bool lists_all = false;
};

struct Checked {
  reject::RejectTable table;
  Verification result;
};

std::string summary_of(const Checked& checked) {
  const Verification& result = checked.result;
  if (result.size == Verification::Size::wrong)
    return "wrong size: " + describe_size(checked.table);
  if (result.size == Verification::Size::optional && result.lost == 0) {
    return "no table, which UDMF allows";
  }
  std::string text = result.blind_spots.empty() ? "no blind spots"
                                                : counted(result.blind_spots.size(), "blind spot");
  if (result.unlisted != 0) {
    text +=
        fmt::format(", and {}{} more not listed", result.is_rough ? "up to " : "", result.unlisted);
  }
  if (result.lost != 0) {
    text += fmt::format("; lost effects: the table shows {} that the options hide",
                        counted(result.lost, "pair"));
  }
  if (result.deliberate != 0) {
    text += fmt::format("; deliberate effects hide {}", counted(result.deliberate, "pair"));
  }
  if (result.hidden_by_heights != 0) {
    text += fmt::format("; steps hide {} unless another file moves them",
                        counted(result.hidden_by_heights, "pair"));
  }
  if (result.doubtful != 0) {
    text +=
        fmt::format("; {} in doubt, with no sight line to show", counted(result.doubtful, "pair"));
  }
  return text;
}

void print_causes(const Console& console, const Verification& result) {
  std::uint64_t rest = result.blind_spots.size() + result.unlisted;
  const bool is_whole = rest == result.causes.size();
  for (const Verification::Cause& cause : result.causes) {
    console.result("  " + describe(result.blind_spots[cause.example]));
    if (cause.pairs > 1)
      console.result(fmt::format("    and {} more with sector {}", cause.pairs - 1, cause.sector));
    rest -= cause.pairs;
  }
  if (rest != 0) console.result(fmt::format("  and {} more with other sectors", rest));
  if (!is_whole) console.result("  --all lists each blind spot");
}

void print_verdict(const Console& console, const std::string& name, const Checked& checked,
                   bool lists_all) {
  constexpr std::size_t shown = 5;
  console.result(name + ": " + summary_of(checked));
  if (lists_all || (checked.result.unlisted == 0 && checked.result.blind_spots.size() <= shown)) {
    for (const reject::Sighting& spot : checked.result.blind_spots)
      console.result("  " + describe(spot));
  } else {
    print_causes(console, checked.result);
  }
  const std::vector<reject::SectorPair>& lost = checked.result.lost_pairs;
  for (std::size_t i = 0; i < std::min(lost.size(), shown); ++i) {
    console.result(fmt::format("  lost effect: sector {} sees sector {}", lost[i][0], lost[i][1]));
  }
  const std::vector<reject::Sighting>& effects = checked.result.effects;
  for (std::size_t i = 0; i < std::min(effects.size(), shown); ++i) {
    console.result("  effect, although " + describe(effects[i]));
  }
  if (std::max(effects.size(), lost.size()) > shown)
    console.result("  --all --json lists the effects");
}

ExitStatus run_verify(const VerifyArguments& arguments, const Target& target,
                      const Console& console) {
  const project::Project& project = target.project;
  const std::vector<std::size_t>& levels = target.levels;
  tell_options(console, project);

  std::vector<Checked> checked(levels.size());
  const std::vector<std::string> failures = [&] {
    ProgressBar bar(console);
    const Progress share = bar.progress().part(1.0 / static_cast<double>(levels.size()));
    return for_each_level(project, levels, [&](std::size_t i, const project::OpenLevel& level) {
      checked[i] = {
          reject::RejectTable::stored_in(level.stored()),
          verify_table(level.stored(), level.options(), {.game = project.game()}, share,
                       arguments.lists_all ? reject::Listing::full : reject::Listing::brief)};
    });
  }();

  bool has_fault = false;
  Json list = Json::array();
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (!failures[i].empty()) continue;
    const std::string& name = project.label_of(levels[i]);
    const Verification& result = checked[i].result;
    has_fault |= result.has_fault();
    for (const std::string& notice : result.notices)
      console.notice(fmt::format("{}: {}", name, notice));
    if (!arguments.inputs.common.json) {
      print_verdict(console, name, checked[i], arguments.lists_all);
      continue;
    }
    Json causes = Json::array();
    for (const Verification::Cause& cause : result.causes)
      causes.push_back({{"sector", cause.sector}, {"pairs", cause.pairs}});
    list.push_back({{"level", project.levels()[levels[i]].name},
                    {"sectors", checked[i].table.sectors()},
                    {"wrong_size", result.size == Verification::Size::wrong},
                    {"blind_spots", to_json(result.blind_spots)},
                    {"causes", causes},
                    {"other_numbering", result.has_other_numbering},
                    {"unlisted_pairs", result.unlisted},
                    {"doubtful_pairs", result.doubtful},
                    {"pairs_hidden_by_heights", result.hidden_by_heights},
                    {"deliberate_pairs", result.deliberate},
                    {"lost_pairs", result.lost},
                    {"lost_effects", result.lost_pairs},
                    {"effects", to_json(result.effects)}});
    add_where(list.back(), project, levels[i]);
  }
  if (arguments.inputs.common.json) console.json({{"levels", list}});
  if (print_failures(console, project, arguments.inputs.common, failures)) return exit_bad_input;
  return has_fault ? exit_found_fault : exit_done;
}

}  // namespace

void add_verify_command(Command& program) {
  const auto arguments = std::make_shared<VerifyArguments>();
  Command command = program.subcommand("verify", "Search stored tables for blind spots");
  arguments->inputs.declare_words(command).required();
  command.flag("--all", arguments->lists_all,
               "Find a sight line for each blind spot and effect, however many");
  arguments->batch.declare(command);
  arguments->inputs.declare_options_file(command);
  arguments->inputs.declare_options(command);
  command.examples({"sectorkit verify mymap.wad",
                    "sectorkit verify freedoom1.wad --level E1M6 --json",
                    "sectorkit verify maps --batch"});
  command.action([arguments](const Console& console) {
    arguments->inputs.resolve(console);
    return arguments->batch.run(arguments->inputs, console,
                                std::bind_front(run_verify, std::cref(*arguments)));
  });
}

}  // namespace sectorkit::cli
