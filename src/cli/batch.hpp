#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "doom/level_file.hpp"
#include "reject/effects/option_source.hpp"

namespace sectorkit::cli {

/// The file that a command works on: its IN, or with `--batch` one of the files in that.
struct Target {
  std::string path;
  std::vector<std::string> masks;  ///< What `--level` asked for.
  /// Its path within a batch's folder. Empty outside a batch.
  std::filesystem::path member;
  bool may_have_options = true;  ///< Unless the batch saw no STEM.rej beside it.

  [[nodiscard]] doom::LevelFile open() const;
  [[nodiscard]] reject::OptionSource options(const doom::LevelFile& file,
                                             const std::optional<std::string>& named) const;
  /// The masks to select by, given the file's levels. A batch wants only those that match one, and
  /// leaves the job at once if that selects nothing.
  [[nodiscard]] std::vector<std::string> masks_among(std::span<const std::string> levels) const;
  /// The levels of `file` that those select.
  [[nodiscard]] std::vector<std::size_t> select(const doom::LevelFile& file) const;
};

using FileJob = std::function<ExitStatus(const Target&, const Console&)>;

/// `--batch`.
struct Batch {
  bool is_wanted = false;
  std::vector<std::string> file_masks{"*.wad", "*.pk3", "*.zip"};
  /// A subfolder that is not searched, since results go there.
  std::filesystem::path output_folder;

  void declare(Command& command);

  /// Runs `job` on `input`. With `--batch`, runs it on each file in that folder and its subfolders,
  /// side by side; prints what each job printed, in order of name, and then a summary. Returns the
  /// worst status.
  [[nodiscard]] ExitStatus run(const std::string& input, const CommonOptions& common,
                               const Console& console, const FileJob& job) const;
};

}  // namespace sectorkit::cli
