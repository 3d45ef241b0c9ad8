#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "reference.hpp"

namespace sectorkit::reference {
namespace {

/// Goes by the word that stands for the value in the help.
bool takes_file(const ParameterOutline& option) {
  constexpr std::array starts{"FILE", "FOLDER", "OUT", "PAGE", "PATH", "PROGRAM"};
  return std::ranges::any_of(starts,
                             [&](const char* start) { return option.value.starts_with(start); });
}

/// Quoted, in a way that all three shells read.
std::string shell_word(const std::string& text) {
  return "'" + replace_all(text, "'", "'\\''") + "'";
}

std::vector<std::string> option_names(const CommandOutline& command) {
  std::vector<std::string> names;
  for (const ParameterOutline& option : command.options) {
    names.insert(names.end(), option.names.begin(), option.names.end());
  }
  return names;
}

std::string zsh_specifications(const CommandOutline& command) {
  std::string text;
  for (const ParameterOutline& option : command.options) {
    std::string help = option.help;
    for (const char* mark : {"[", "]", ":"})
      help = replace_all(help, mark, fmt::format("\\{}", mark));
    const std::string value = !option.takes_value() ? ""
                              : !option.choices.empty()
                                  ? fmt::format(":word:({})", fmt::join(option.choices, " "))
                                  : ":" + option.value + (takes_file(option) ? ":_files" : ": ");
    for (const std::string& name : option.names) {
      text += " \\\n      " + shell_word(fmt::format("{}{}[{}]{}", option.is_repeatable ? "*" : "",
                                                     name, help, value));
    }
  }
  return text;
}

std::string fish_options(const CommandOutline& command, const std::string& condition) {
  std::string text;
  for (const ParameterOutline& option : command.options) {
    text += "complete -c sectorkit -n " + shell_word(condition);
    for (const std::string& name : option.names) {
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (option.takes_value()) text += takes_file(option) ? " -r" : " -x";
    if (!option.choices.empty()) text += fmt::format(" -a '{}'", fmt::join(option.choices, " "));
    text += " -d " + shell_word(option.help) + "\n";
  }
  return text;
}

}  // namespace

std::string bash_completion(const CommandOutline& program) {
  std::vector<std::string> first_words = option_names(program);
  std::string cases;
  for (const CommandOutline& command : program.commands) {
    first_words.push_back(command.name);
    for (const ParameterOutline& option : command.options) {
      if (!option.takes_value() || takes_file(option)) continue;
      const std::string patterns =
          fmt::format("{}:{}", command.name, fmt::join(option.names, "|" + command.name + ":"));
      cases += fmt::format("    {}) words='{}' ;;\n", patterns, fmt::join(option.choices, " "));
    }
    cases += fmt::format("    {}:*) [[ $2 == -* ]] || return 0; words='{}' ;;\n", command.name,
                         fmt::join(option_names(command), " "));
  }
  // Where the function offers nothing and leaves `-o default` on, bash offers files.
  return fmt::format(R"bash(_sectorkit() {{
  local words command=${{COMP_WORDS[1]}}
  ((COMP_CWORD > 1)) || command=
  case $command:$3 in
    :*) words='{}' ;;
{}  esac
  compopt +o default 2>/dev/null
  COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -o default -F _sectorkit sectorkit
)bash",
                     fmt::join(first_words, " "), cases);
}

std::string zsh_completion(const CommandOutline& program) {
  std::string commands;
  std::string cases;
  for (const CommandOutline& command : program.commands) {
    commands += "  " + shell_word(command.name + ":" + command.summary) + "\n";
    cases += fmt::format("  {})\n    _arguments{} \\\n      '*:file:_files' ;;\n", command.name,
                         zsh_specifications(command));
  }
  return fmt::format(R"zsh(#compdef sectorkit
local -a commands=(
{})
if ((CURRENT == 2)); then
  _describe command commands || _arguments{}
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)zsh",
                     commands, zsh_specifications(program), cases);
}

std::string fish_completion(const CommandOutline& program) {
  std::string text = fish_options(program, "__fish_use_subcommand");
  for (const CommandOutline& command : program.commands) {
    text += fmt::format("complete -c sectorkit -n __fish_use_subcommand -f -a {} -d {}\n",
                        command.name, shell_word(command.summary));
    text += fish_options(command, "__fish_seen_subcommand_from " + command.name);
  }
  return text;
}

}  // namespace sectorkit::reference
