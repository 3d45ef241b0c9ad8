#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/node_builder.hpp"
#include "cli/support/batch.hpp"
#include "cli/support/table_report.hpp"
#include "project/saving.hpp"

namespace sectorkit::cli {

/// A run of `build`, `reject` or `rmb`.
struct BuildJob {
  Inputs inputs;
  std::string output;
  bool only_first_level = false;  ///< Of those that are selected.
  project::BuildRequest request;
  NodeBuilder nodes;
  Batch batch;

  /// Adds IN and `-o`.
  void declare_files(Command& command);
  /// Adds the options that all three have.
  void declare_options(Command& command);
  [[nodiscard]] ExitStatus run(const Console& console);
};

}  // namespace sectorkit::cli
