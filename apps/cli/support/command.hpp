#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/support/console.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace sectorkit::cli {

// CLI11 takes half a minute to compile, so these thin handles keep it in one source file.

class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option& required();
  /// The word that stands for the value in the help.
  Option& value_name(const std::string& name);
  /// Accepts only these, in any letter case.
  Option& one_of(const std::vector<std::string>& choices);
  Option& between(double least, double most);
  Option& comma_separated();

 private:
  CLI::Option* option_;
};

/// The options that most commands have. `--threads` and `--quiet` take effect by themselves.
struct CommonOptions {
  std::vector<std::string> levels;
  bool json = false;
};

class Command {
 public:
  using Action = std::function<ExitStatus(const Console&)>;

  Command(CLI::App& app, Console& console, ExitStatus& status)
      : app_(&app), console_(&console), status_(&status) {}

  [[nodiscard]] Command subcommand(const std::string& name, const std::string& summary);

  /// `names` is "-o,--output" for an option, or "IN" for an argument. T is a string, an int or a
  /// double, or an optional or a vector of one. A repeatable option takes one value at a time.
  template <class T>
  Option option(const std::string& names, T& target, const std::string& help);
  void flag(const std::string& names, bool& target, const std::string& help);

  /// Adds `--level`, `--json`, `--threads` and `--quiet`.
  void common_options(CommonOptions& target);
  /// Leaves all words after the command's name to the command, for those with a syntax of their
  /// own.
  void raw_words(std::vector<std::string>& target);
  void examples(const std::vector<std::string>& lines);

  /// What the command does. It must keep the targets of the options alive.
  void action(Action action);

 private:
  CLI::App* app_;
  Console* console_;
  ExitStatus* status_;
};

/// Parses `words`, which lack the program's name, and runs the command that they choose.
[[nodiscard]] ExitStatus parse_and_run(std::span<const std::string> words, Console console,
                                       const std::function<void(Command&)>& declare);

}  // namespace sectorkit::cli
