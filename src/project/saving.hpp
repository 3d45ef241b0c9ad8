#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <vector>

#include "project/level_builds.hpp"

namespace sectorkit::project {

/// New lumps for some of a project's levels, by their indices.
using NewLevels = std::map<std::size_t, doom::LevelLumps>;

/// These levels with other REJECT lumps.
[[nodiscard]] NewLevels with_tables(const Project& project,
                                    const std::map<std::size_t, Blob>& tables);

/// The pieces of the project's one file with these levels, and no other change.
[[nodiscard]] std::vector<Blob> edited_file(const Project& project, const NewLevels& levels);

[[nodiscard]] inline std::vector<Blob> with_rejects(const Project& project,
                                                    const std::map<std::size_t, Blob>& tables) {
  return edited_file(project, with_tables(project, tables));
}

/// Where the project's one file goes.
struct Destination {
  std::filesystem::path output;
  /// What the input holds on disk, if the project has a changed copy, as after a node builder.
  std::optional<Blob> original;
  /// Files besides the project's own that nothing may replace.
  std::vector<std::filesystem::path> only_read;
};

/// Writes the file with these levels, under the rules of io/output_file.hpp. If the output is the
/// input, writes nothing unless something differs, and with `loses_effects` first keeps the old
/// file under a new .bak name, which it returns.
std::optional<std::filesystem::path> save_levels(const Project& project, NewLevels levels,
                                                 const Destination& route,
                                                 bool loses_effects = false);

/// The files that were written besides the output.
struct SideFiles {
  std::optional<std::filesystem::path> backup;
  std::optional<std::filesystem::path> far_pairs;
};

/// Saves the levels that were built, if any, and REPORT's text as STEM.rpt beside the input. If
/// the output is the input and what may be an effect is lost unasked, first keeps the old file
/// under a new .bak name.
SideFiles save_results(const Project& project, std::span<const LevelResult> results,
                       const BuildRequest& settings, const Destination& route);

}  // namespace sectorkit::project
