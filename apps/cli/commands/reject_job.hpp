#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/node_builder.hpp"
#include "cli/support/batch.hpp"
#include "cli/support/table_report.hpp"
#include "project/tables.hpp"

namespace sectorkit::cli {

/// A run of `reject` or `rmb`.
struct RejectJob {
  Inputs inputs;
  std::string output;
  bool only_first_level = false;  ///< Of those that are selected.
  project::TableSettings tables;
  NodeBuilder nodes;
  Batch batch;

  /// Adds the options that both commands have.
  void declare_options(Command& command);
  [[nodiscard]] ExitStatus run(const Console& console);
};

}  // namespace sectorkit::cli
