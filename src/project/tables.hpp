#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "project/project.hpp"
#include "reject/build/build.hpp"

namespace sectorkit::project {

struct TableSettings {
  bool discard_effects = false;
  std::vector<reject::Option> more_options;  ///< They override those of every level.
};

struct LevelResult {
  std::size_t index = 0;  ///< In the project's levels.
  std::optional<reject::BuiltLevel> built;
  std::string failure;  ///< Why a level that is left as it was could not be built.
  double seconds = 0;
};

/// Builds these levels' tables side by side. A damaged one fails alone. Throws OptionsError for a
/// mistake in the options, and InputError if the tables together would not fit in a file.
[[nodiscard]] std::vector<LevelResult> build_levels(const Project& project,
                                                    std::span<const std::size_t> levels,
                                                    const TableSettings& settings = {},
                                                    const Progress& progress = {});

/// The pieces of the project's one file with these REJECT lumps, keyed by level, and no other
/// change.
[[nodiscard]] std::vector<Blob> with_rejects(const Project& project,
                                             const std::map<std::size_t, Blob>& tables);

/// Where the project's one file goes.
struct Destination {
  std::filesystem::path output;
  /// What the input holds on disk, if the project has a changed copy, as after a node builder.
  std::optional<Blob> original;
  /// Files besides the project's own that nothing may replace.
  std::vector<std::filesystem::path> only_read;
};

/// Writes the file with these tables, under the rules of io/output_file.hpp. If the output is the
/// input, writes nothing unless something differs, and with `loses_effects` first keeps the old
/// file under a new .bak name, which it returns.
std::optional<std::filesystem::path> save_tables(const Project& project,
                                                 const std::map<std::size_t, Blob>& tables,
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
                       const TableSettings& settings, const Destination& route);

}  // namespace sectorkit::project
