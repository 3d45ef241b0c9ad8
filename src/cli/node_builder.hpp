#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "doom/level_file.hpp"
#include "reject/effects/option_source.hpp"

namespace sectorkit::cli {

/// `--nodes` and `--nodes-arg`: the user's node builder.
struct NodeBuilder {
  std::optional<std::string> program;
  std::vector<std::string> arguments;

  void declare(Command& command);

  /// Runs the program on a copy of `input`, and returns what it made, with `input`'s own tables
  /// again: they may hold effects. Throws InputError if it fails, or if it renumbers a level whose
  /// options or effects go by the old numbers.
  [[nodiscard]] doom::LevelFile build(const doom::LevelFile& input,
                                      const reject::OptionSource& options, bool discard_effects,
                                      const Console& console) const;
};

}  // namespace sectorkit::cli
