#pragma once

#include "cli/commands/build_job.hpp"

namespace sectorkit::cli {

/// Prints what a job built, and returns its status.
[[nodiscard]] ExitStatus report(const Console& console, const project::Project& file,
                                const std::vector<project::LevelResult>& results,
                                const project::SideFiles& side_files, const BuildJob& job);

}  // namespace sectorkit::cli
