#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "archive/stack.hpp"
#include "convert/level_report.hpp"
#include "project/project.hpp"
#include "sectorkit/convert_options.hpp"
#include "sectorkit/progress.hpp"

namespace sectorkit::convert {

struct Job {
  std::string name;
  std::function<world::World()> load;  ///< Threads may load several jobs' levels at once.
  std::filesystem::path output;        ///< Its folder is made if need be.
  std::size_t size = 0;                ///< Tells which levels take longest.
};

struct Report {
  std::vector<LevelReport> levels;
  std::size_t textures = 0;  ///< How many were extracted or embedded.
  std::filesystem::path texture_output;
  /// A shader script, and each sky box with a star for the suffix of its faces.
  std::vector<std::filesystem::path> other_outputs;
  std::vector<std::string> notices;
};

/// Converts the state after the linedefs in `fire`. `project` must outlive the job.
[[nodiscard]] Job job_for(const project::Project& project, std::size_t level,
                          std::filesystem::path output, std::vector<int> fire = {});

/// A file in `folder`, under a name that is made safely from the level's.
[[nodiscard]] std::filesystem::path output_in(const std::filesystem::path& folder,
                                              std::string_view level, Format format);

/// Converts the levels, and extracts the textures that they use. Throws InputError, having
/// written nothing, if any level is damaged, or a file exists and may not be replaced.
[[nodiscard]] Report convert_levels(const archive::Stack& stack, std::span<const Job> jobs,
                                    const Options& options, const Progress& progress = {});

}  // namespace sectorkit::convert
