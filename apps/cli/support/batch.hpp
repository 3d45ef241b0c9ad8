#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cli/support/inputs.hpp"

namespace sectorkit::cli {

/// What a command works on: its inputs or, with `--batch`, one of the files in them.
struct Target {
  const project::Project& project;
  std::vector<std::size_t> levels;
  /// Its path within a batch's folder. Empty outside a batch.
  std::filesystem::path member;
};

using FileJob = std::function<ExitStatus(const Target&, const Console&)>;

/// `--batch`.
struct Batch {
  bool is_wanted = false;
  project::Scope scope = project::Scope::doom;
  /// Where results go, if anywhere. It is not searched.
  std::filesystem::path output_folder;

  void declare(Command& command);

  /// Runs `job` on the inputs. With `--batch`, runs it on each of them and on each file in their
  /// folders as a project of its own, side by side; prints what each job printed, in order of name,
  /// and then a summary. Returns the worst status.
  [[nodiscard]] ExitStatus run(const Inputs& inputs, const Console& console,
                               const FileJob& job) const;
};

}  // namespace sectorkit::cli
