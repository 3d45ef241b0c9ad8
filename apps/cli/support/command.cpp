#include "cli/support/command.hpp"

#include <CLI/CLI.hpp>

#include "base/parallel.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "cli/support/outline.hpp"

namespace sectorkit::cli {
namespace {

/// CLI11's program, with the commands that `declare` adds.
struct Parser {
  Parser(const Console& its_console, const std::function<void(Command&)>& declare)
      : console(its_console) {
    app.set_version_flag("--version", "sectorkit " SECTORKIT_VERSION, "Print the version");
    app.set_help_flag("-h,--help", "Print the help");
    // On Windows, CLI11 would take the path /maps/e1.wad for an option.
    app.allow_windows_style_options(false);
    app.require_subcommand(0, 1);
    Command root(app, console, status);
    declare(root);
  }

  Console console;
  ExitStatus status = exit_done;
  CLI::App app{
      "Builds nodes, blockmaps and REJECT tables, and checks, explains and converts sector maps.",
      "sectorkit"};
};

ParameterOutline outline_of(const CLI::Option& option) {
  ParameterOutline outline{.help = option.get_description(),
                           .is_required = option.get_required(),
                           .is_repeatable = option.get_items_expected_max() > 1};
  for (const std::string& name : option.get_snames()) outline.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) outline.names.push_back("--" + name);
  if (option.get_items_expected_max() == 0) return outline;

  // As the help shows it: "FILE", or ":{walls,floors}".
  const std::string type = option.get_type_name();
  const std::size_t colon = type.find(":{");
  outline.value = outline.names.empty() ? option.get_name() : type.substr(0, colon);
  if (colon != std::string::npos) {
    outline.choices = CLI::detail::split(type.substr(colon + 2, type.size() - colon - 3), ',');
  }
  return outline;
}

CommandOutline outline_of(const CLI::App& app) {
  CommandOutline outline{.name = app.get_name(),
                         .summary = app.get_description(),
                         .has_own_syntax = app.get_prefix_command()};
  for (const CLI::Option* option : app.get_options()) {
    (option->get_positional() ? outline.arguments : outline.options).push_back(outline_of(*option));
  }
  for (std::string line : CLI::detail::split(app.get_footer(), '\n')) {
    if (line.starts_with(' ')) outline.examples.push_back(line.erase(0, 2));
  }
  for (const CLI::App* command : app.get_subcommands({})) {
    outline.commands.push_back(outline_of(*command));
  }
  return outline;
}

/// The command that `word` is in any letter case, or else the one that it is nearest to.
std::string nearest_command(const CLI::App& app, const std::string& word) {
  std::vector<std::string_view> names;
  for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
  return std::string(nearest_word(word, names));
}

}  // namespace

Option& Option::required() {
  option_->required();
  return *this;
}

Option& Option::value_name(const std::string& name) {
  option_->type_name(name);
  return *this;
}

Option& Option::one_of(const std::vector<std::string>& choices) {
  option_->transform(CLI::IsMember(choices, CLI::ignore_case))->type_name("");
  return *this;
}

Option& Option::between(double least, double most) {
  const auto check = [least, most](const std::string& word) {
    double value = 0;
    if (CLI::detail::lexical_cast(word, value) && value >= least && value <= most)
      return std::string();
    std::ostringstream message;
    message << std::setprecision(10) << word << " is not a number from " << least << " to " << most;
    return message.str();
  };
  option_->check(check);
  return *this;
}

Option& Option::comma_separated() {
  option_->delimiter(',');
  return *this;
}

Command Command::subcommand(const std::string& name, const std::string& summary) {
  return {*app_->add_subcommand(name, summary)->footer(""), *console_, *status_};
}

template <class T>
Option Command::option(const std::string& names, T& target, const std::string& help) {
  CLI::Option* const option = app_->add_option(names, target, help);
  if (names.starts_with('-')) {
    option->allow_extra_args(false);
  } else {
    option->type_name("");
  }
  return Option(option);
}

using Text = const std::string&;
template Option Command::option(Text, std::string&, Text);
template Option Command::option(Text, int&, Text);
template Option Command::option(Text, double&, Text);
template Option Command::option(Text, std::optional<std::string>&, Text);
template Option Command::option(Text, std::optional<int>&, Text);
template Option Command::option(Text, std::optional<double>&, Text);
template Option Command::option(Text, std::vector<std::string>&, Text);
template Option Command::option(Text, std::vector<int>&, Text);
template Option Command::option(Text, std::vector<double>&, Text);

void Command::flag(const std::string& names, bool& target, const std::string& help) {
  app_->add_flag(names, target, help);
}

void Command::common_options(CommonOptions& target) {
  option("--level", target.levels, "Only this level; repeatable, with * and ?").value_name("NAME");
  flag("--json", target.json, "Print the result as JSON");
  Option(app_->add_option_function<int>("--threads", set_thread_count,
                                        "How many to use; default: one per core"))
      .between(0, 256)
      .value_name("N");
  flag("-q,--quiet", console_->quiet, "Print only failures, and JSON if asked for");
}

void Command::raw_words(std::vector<std::string>& target) {
  app_->set_help_flag();
  app_->prefix_command();
  app_->parse_complete_callback([app = app_, &target] { target = app->remaining(); });
}

void Command::examples(const std::vector<std::string>& lines) {
  std::string text = "Examples:";
  for (const std::string& line : lines) text += "\n  " + line;
  app_->footer(text);
}

void Command::action(Action action) {
  app_->final_callback([action = std::move(action), console = console_, status = status_] {
    *status = action(*console);
  });
}

CommandOutline outline_commands(const std::function<void(Command&)>& declare) {
  std::ostringstream unused;
  return outline_of(Parser({unused, unused}, declare).app);
}

ExitStatus parse_and_run(std::span<const std::string> words, Console console,
                         const std::function<void(Command&)>& declare) {
  Parser parser(console, declare);
  CLI::App& app = parser.app;
  std::vector<std::string> reversed(words.rbegin(), words.rend());
  if (!words.empty() && !words[0].starts_with('-')) {
    reversed.back() = nearest_command(app, words[0]);
    if (!same_name(reversed.back(), words[0])) {
      console.error(words[0] + ": is not a command; did you mean " + reversed.back() +
                    "? --help lists them");
      return exit_bad_input;
    }
  }
  try {
    app.parse(std::move(reversed));
  } catch (const CLI::Success& request) {
    app.exit(request, console.out, console.err);
    return exit_done;
  } catch (const CLI::ExtrasError&) {
    // CLI11's own message has them backwards.
    console.error("not expected: " + CLI::detail::join(app.remaining(true), " ") + "; see --help");
    return exit_bad_input;
  } catch (const CLI::ParseError& error) {
    console.error(std::string(error.what()) + "; see --help");
    return exit_bad_input;
  }
  if (!app.get_subcommands().empty()) return parser.status;
  console.err << app.help();
  return exit_bad_input;
}

}  // namespace sectorkit::cli
