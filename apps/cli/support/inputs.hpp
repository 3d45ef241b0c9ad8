#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/support/command.hpp"
#include "project/project.hpp"
#include "sectorkit/finding.hpp"

namespace sectorkit::cli {

/// How every command is told its files, its levels and their game.
class Inputs {
 public:
  /// Adds IN, as the words in `words`.
  Option declare_words(Command& command, const std::string& help = default_help);
  /// Adds the options that all commands share. `takes_any_game` lets `--game` name the games of
  /// other engines too.
  void declare_options(Command& command, bool takes_any_game = false);
  void declare_tight(Command& command);
  void declare_options_file(Command& command);

  /// Sorts the words into files and level names, and fills in from the project file what the
  /// command line leaves open. Call it once, before any of the following.
  void resolve(const Console& console);
  /// For a command that writes one file: makes the inputs before the last into resources.
  void keep_last(const Console& console);

  [[nodiscard]] project::Project open() const { return project::Project(settings); }
  [[nodiscard]] std::vector<std::size_t> select(const project::Project& project,
                                                project::Scope scope) const;
  [[nodiscard]] std::size_t select_one(const project::Project& project, project::Scope scope) const;

  std::vector<std::string> words;
  CommonOptions common;  ///< After `resolve`, its masks include the bare level names.
  ProjectSettings settings;
  std::vector<check::Waiver> waivers;

 private:
  static constexpr const char* default_help =
      "Archives, folders or files, of which later ones override; and names of levels";

  void add_project_file(const Console& console);

  std::optional<std::string> iwad_;
  std::optional<std::string> options_file_;
  bool ignores_project_file_ = false;
  std::vector<std::string> odd_names_;  ///< Words that may be mistyped files rather than levels.
};

}  // namespace sectorkit::cli
