#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/batch.hpp"
#include "cli/node_builder.hpp"
#include "cli/table_report.hpp"
#include "reject/build.hpp"

namespace sectorkit::cli {

/// A run of `reject` or `rmb`.
struct RejectJob {
  std::string input;
  std::string output;
  CommonOptions common;
  bool only_first_level = false;  ///< Of those that `common` selects.
  std::optional<std::string> options_file;
  std::vector<reject::Option> more_options;
  SightArguments sight;
  bool discard_effects = false;
  NodeBuilder nodes;
  Batch batch;

  /// Adds the options that both commands have.
  void declare_options(Command& command);
  [[nodiscard]] ExitStatus run(const Console& console);
};

}  // namespace sectorkit::cli
