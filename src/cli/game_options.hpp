#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "doom/level_file.hpp"
#include "movers/definitions.hpp"
#include "movers/rules.hpp"

namespace sectorkit::cli {

/// `--game` and `--with`, for each command that needs to know how a level plays.
struct GameOptions {
  std::vector<std::string> words;
  std::vector<std::string> files;
  std::optional<movers::Definitions> in_files;  ///< Set by `read_files`.

  /// Adds both options.
  void declare(Command& command);
  /// Adds `--game` alone, for a command whose inputs are already a stack.
  void declare_game(Command& command);

  /// Reads the `--with` files now, so that several setups need not each do it.
  void read_files();
  /// What the user said, with the definitions in the `--with` files and then in `input`, each
  /// followed by the patches beside it.
  [[nodiscard]] movers::GameSetup setup(const doom::LevelFile& input) const;
};

}  // namespace sectorkit::cli
