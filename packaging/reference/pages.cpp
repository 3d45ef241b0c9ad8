#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/text.hpp"
#include "cli/program.hpp"
#include "reference.hpp"

namespace sectorkit::reference {
namespace {

constexpr std::string_view streams =
    "Results go to standard output, and progress and notices to standard error.";
constexpr std::string_view aliases =
    "The programs rmb and sectorcut are the commands of those names.";
constexpr std::string_view statuses[] = {
    "Done.", "verify, check or diff found a fault or a difference.", "Bad usage or bad input."};

std::string printed_by(std::vector<std::string> words) {
  std::ostringstream out;
  if (cli::run_program(std::move(words), {out, out}) != cli::exit_done) {
    throw std::runtime_error(out.str());
  }
  const std::string text = out.str();
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

std::string own_help(const CommandOutline& command) {
  return printed_by({"sectorkit", command.name, "--help"});
}

/// "-o, --output OUT", or "IN...".
std::string heading(const ParameterOutline& parameter) {
  if (parameter.names.empty()) return parameter.value + (parameter.is_repeatable ? "..." : "");
  std::string names = fmt::format("{}", fmt::join(parameter.names, ", "));
  if (!parameter.takes_value()) return names;
  return names + " " + (parameter.value.empty() ? "WORD" : parameter.value);
}

std::string meaning(const ParameterOutline& parameter) {
  if (parameter.choices.empty()) return parameter.help;
  return fmt::format("{}. Takes: {}", parameter.help, fmt::join(parameter.choices, ", "));
}

std::string synopsis(const CommandOutline& command) {
  std::string text = "sectorkit " + command.name;
  for (const ParameterOutline& argument : command.arguments) {
    text += argument.is_required ? " " + heading(argument) : " [" + heading(argument) + "]";
  }
  for (const ParameterOutline& option : command.options) {
    if (option.is_required) text += " " + option.names.front() + " " + option.value;
  }
  return text + " [OPTIONS]";
}

bool has(const std::vector<ParameterOutline>& options, const ParameterOutline& option) {
  return std::ranges::any_of(options, [&](const ParameterOutline& other) {
    return other.names == option.names && other.help == option.help;
  });
}

/// Those that all commands share, apart from the ones with a syntax of their own.
std::vector<ParameterOutline> common_options(const CommandOutline& program) {
  std::vector<ParameterOutline> common = program.commands.front().options;
  for (const CommandOutline& command : program.commands) {
    if (command.has_own_syntax) continue;
    std::erase_if(common, [&](const auto& option) { return !has(command.options, option); });
  }
  return common;
}

std::vector<ParameterOutline> own_parameters(const CommandOutline& command,
                                             const std::vector<ParameterOutline>& common) {
  std::vector<ParameterOutline> own = command.arguments;
  for (const ParameterOutline& option : command.options) {
    if (!has(common, option)) own.push_back(option);
  }
  return own;
}

std::string markdown(std::string text) {
  for (const char* mark : {"\\", "|", "*", "<"})
    text = replace_all(text, mark, fmt::format("\\{}", mark));
  return text;
}

std::string markdown_table(const std::vector<ParameterOutline>& parameters) {
  std::string text = "| Parameter | Meaning |\n|---|---|\n";
  for (const ParameterOutline& parameter : parameters) {
    text += fmt::format("| `{}` | {} |\n", heading(parameter), markdown(meaning(parameter)));
  }
  return text;
}

/// Whole lines that roff prints as they are, so that they can be copied to a shell.
std::string roff(std::string_view lines) {
  std::string text(lines);
  text = replace_all(text, "\\", "\\e");
  text = replace_all(text, "-", "\\-");
  text = replace_all(text, "'", "\\(aq");
  text = replace_all(text, "\n", "\n\\&");
  return "\\&" + text + "\n";
}

std::string roff_list(const std::vector<ParameterOutline>& parameters) {
  std::string text;
  for (const ParameterOutline& parameter : parameters) {
    text += ".TP\n.B\n" + roff(heading(parameter)) + roff(meaning(parameter));
  }
  return text;
}

std::string roff_block(std::string_view lines) { return ".PP\n.EX\n" + roff(lines) + ".EE\n"; }

}  // namespace

std::string options_page(const CommandOutline& program) {
  const std::vector<ParameterOutline> common = common_options(program);
  std::string text =
      "# Options\n\n<!-- Written from the program's own declarations, by "
      "`cmake --build --preset test --target options_page`. -->\n\n| Command | Job |\n|---|---|\n";
  for (const CommandOutline& command : program.commands) {
    text += fmt::format("| [`{0}`](#{0}) | {1} |\n", command.name, markdown(command.summary));
  }
  text += fmt::format("\n{}\n{}\n\n| Exit status | Meaning |\n|---|---|\n", aliases, streams);
  for (std::size_t status = 0; status < std::size(statuses); ++status) {
    text += fmt::format("| {} | {} |\n", status, statuses[status]);
  }
  text += "\n## Common options\n\n" + markdown_table(common);
  for (const CommandOutline& command : program.commands) {
    text += "\n## " + command.name + "\n\n";
    if (command.has_own_syntax) {
      text += "```text\n" + own_help(command) + "\n```\n";
      continue;
    }
    text += fmt::format("{}.\n\n`{}`\n\n{}", markdown(command.summary), synopsis(command),
                        markdown_table(own_parameters(command, common)));
    if (command.examples.empty()) continue;
    text += fmt::format("\n```text\n{}\n```\n", fmt::join(command.examples, "\n"));
  }
  return text;
}

std::string manual_page(const CommandOutline& program) {
  const std::vector<ParameterOutline> common = common_options(program);
  std::string text = fmt::format(
      ".TH SECTORKIT 1 \"\" \"{}\"\n.nh\n.ad l\n"
      ".SH NAME\nsectorkit, rmb, sectorcut \\- level builder and toolkit for sector maps\n"
      ".SH SYNOPSIS\n.B sectorkit\n.I COMMAND\n[\\fIOPTIONS\\fR]\n.SH DESCRIPTION\n",
      printed_by({"sectorkit", "--version"}));
  text += roff(program.summary) + roff(aliases) + roff(streams);
  text += ".SH COMMON OPTIONS\n" + roff_list(common) + ".SH COMMANDS\n";
  for (const CommandOutline& command : program.commands) {
    if (command.has_own_syntax) {
      text += ".SS " + roff("sectorkit " + command.name) + roff_block(own_help(command));
      continue;
    }
    text += ".SS " + roff(synopsis(command)) + roff(command.summary + ".") +
            roff_list(own_parameters(command, common));
    if (command.examples.empty()) continue;
    text += roff_block(fmt::format("{}", fmt::join(command.examples, "\n")));
  }
  text += ".SH EXIT STATUS\n";
  for (std::size_t status = 0; status < std::size(statuses); ++status) {
    text += fmt::format(".TP\n.B {}\n{}", status, roff(statuses[status]));
  }
  return text + ".SH SEE ALSO\n" +
         roff("The manual, which starts at share/doc/sectorkit/README.md.");
}

}  // namespace sectorkit::reference
