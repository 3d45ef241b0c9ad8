#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <memory>
#include <nlohmann/json.hpp>
#include <ostream>

#include "base/text.hpp"
#include "cli/support/browser.hpp"
#include "cli/support/table_report.hpp"
#include "project/option_source.hpp"
#include "viewer/server/export.hpp"
#include "viewer/server/server.hpp"

namespace sectorkit::cli {
namespace {

struct ViewArguments {
  Inputs inputs;
  std::optional<std::string> page;
  std::optional<std::string> regions;
  int port = 0;
  bool no_browser = false;
};

std::atomic<bool> was_interrupted = false;

void note_interrupt(int signal) {
  was_interrupted = true;
  // Windows forgets a handler once it has run.
  std::signal(signal, note_interrupt);
}

/// Says which levels have unsaved edits. Returns whether there are any.
bool warn_of_edits(viewer::Session& session, Console console) {
  console.quiet = false;
  bool has_any = false;
  for (const viewer::ListedLevel& level : session.index().levels) {
    if (level.is_edited)
      console.notice(fmt::format("The regions of {} have unsaved edits.", printable(level.name)));
    has_any |= level.is_edited;
  }
  if (has_any) console.notice("Save them in the page, or press Ctrl+C again to drop them.");
  return has_any;
}

/// Serves until Ctrl+C. Unsaved edits take a second one, soon after the first.
void serve(viewer::Server& server, viewer::Session& session, const Console& console) {
  using Clock = std::chrono::steady_clock;
  std::optional<Clock::time_point> asked;
  std::vector<std::string> told = session.project().options().notices();
  server.serve([&] {
    if (session.follow_files() && session.project().options().notices() != told) {
      told = session.project().options().notices();
      tell_options(console, session.project());
    }
    if (!was_interrupted.exchange(false)) return true;
    if (asked && Clock::now() - *asked < std::chrono::seconds(10)) return false;
    asked = Clock::now();
    return warn_of_edits(session, console);
  });
}

ExitStatus run_view(const ViewArguments& arguments, const Console& console) {
  // Each reading starts from the command line, since the project file may change too.
  const auto read = [&, speaker = Console(console)]() mutable {
    Inputs inputs = arguments.inputs;
    inputs.resolve(speaker);
    speaker.quiet = true;
    project::Project project = inputs.open();
    std::vector<std::size_t> levels = inputs.select(project, project::Scope::played);
    return viewer::Reading{std::move(project), std::move(levels)};
  };
  viewer::Session session(read, arguments.regions);
  tell_options(console, session.project());
  const auto report = [&](const char* key, const std::string& value, const std::string& line) {
    arguments.inputs.common.json ? console.json({{key, value}}) : console.result(line);
    console.out.flush();
  };
  if (arguments.page) {
    export_page(session, *arguments.page);
    report("page", *arguments.page, "Wrote " + *arguments.page);
    return exit_done;
  }
  viewer::Server server(session, arguments.port);
  std::signal(SIGINT, note_interrupt);
  report("url", server.url(), server.url());
  const bool is_opened = !arguments.no_browser && open_in_browser(server.url());
  console.notice(is_opened ? "Press Ctrl+C to stop."
                           : "Open that address in a browser. Press Ctrl+C to stop.");
  session.warm_up(Progress([](double) { return !was_interrupted; }));
  serve(server, session, console);
  std::signal(SIGINT, SIG_DFL);
  return exit_done;
}

}  // namespace

void add_view_command(Command& program) {
  const auto arguments = std::make_shared<ViewArguments>();
  Command command =
      program.subcommand("view", "Show sight, movers, routes, limits, regions and 3D in a browser");
  arguments->inputs.declare_words(command).required();
  command
      .option("--export", arguments->page, "Write one level's views as a page that needs no server")
      .value_name("PAGE.html");
  command
      .option("--regions", arguments->regions,
              "The regions file to edit; default: IN-LEVEL.regions.json")
      .value_name("FILE");
  command.option("--port", arguments->port, "Default: any that is free")
      .between(0, 65535)
      .value_name("N");
  command.flag("--no-browser", arguments->no_browser, "Only print the page's address");
  arguments->inputs.declare_tight(command);
  arguments->inputs.declare_options_file(command);
  arguments->inputs.declare_options(command);
  command.examples({"sectorkit view doom2.wad mymap.wad",
                    "sectorkit view duke3d.grp --level E1L1 --regions e1l1.json",
                    "sectorkit view freedoom2.wad --level MAP01 --export map01.html"});
  command.action([arguments](const Console& console) { return run_view(*arguments, console); });
}

}  // namespace sectorkit::cli
