#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/support/command.hpp"
#include "project/project.hpp"

namespace sectorkit::cli {

/// `--nodes` and `--nodes-arg`: the user's node builder.
struct NodeBuilder {
  std::optional<std::string> program;
  std::vector<std::string> arguments;

  void declare(Command& command);

  /// Runs the program on a copy of `input`, and returns `with_outside_nodes` of what it made.
  /// Throws InputError if it fails.
  [[nodiscard]] project::Project build(const project::Project& input, bool discard_effects,
                                       const Console& console) const;
};

}  // namespace sectorkit::cli
