#pragma once

#include <functional>
#include <string>
#include <vector>

namespace sectorkit::cli {

class Command;

/// An option or an argument, as it was declared.
struct ParameterOutline {
  std::vector<std::string> names;    ///< With their dashes, the short one first. None: an argument.
  std::string value;                 ///< The word that stands for the value, if there is one.
  std::vector<std::string> choices;  ///< The only values that it takes, if it has such a list.
  std::string help;
  bool is_required = false;
  bool is_repeatable = false;

  [[nodiscard]] bool takes_value() const { return !value.empty() || !choices.empty(); }
};

/// The program or one of its commands, as it was declared. The manual page, the options reference
/// and the shells' completions are written from this.
struct CommandOutline {
  std::string name;
  std::string summary;
  bool has_own_syntax = false;  ///< It declares no parameters, and answers `--help` itself.
  std::vector<ParameterOutline> arguments;
  std::vector<ParameterOutline> options;
  std::vector<std::string> examples;
  std::vector<CommandOutline> commands;
};

[[nodiscard]] CommandOutline outline_commands(const std::function<void(Command&)>& declare);

/// All of sectorkit's commands.
[[nodiscard]] CommandOutline outline_program();

}  // namespace sectorkit::cli
