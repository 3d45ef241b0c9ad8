#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "doom/level_file.hpp"
#include "reject/build.hpp"

namespace sectorkit::reject {

struct LevelResult {
  std::size_t index = 0;  ///< In the file's levels.
  std::optional<BuiltLevel> built;
  std::string failure;  ///< Why a level that is left as it was could not be built.
  double seconds = 0;
};

/// Builds these levels side by side. A damaged one fails alone. Throws OptionsError for a mistake
/// in the options, and InputError if the tables together would not fit in a file.
[[nodiscard]] std::vector<LevelResult> build_levels(const doom::LevelFile& file,
                                                    std::span<const std::size_t> levels,
                                                    const OptionSource& options,
                                                    const BuildSettings& settings = {},
                                                    const Progress& progress = {});

/// Where a file came from, and where it goes.
struct Route {
  std::filesystem::path input;
  std::filesystem::path output;
  /// What `input` holds, if the file is a changed copy of that, as after a node builder.
  std::optional<Blob> original;
  /// The other files that were read, which nothing may replace.
  std::vector<std::filesystem::path> only_read;
};

/// Writes `file` with these tables, keyed by level, under the rules of base/output_file.hpp. If the
/// output is the input, writes nothing unless something differs, and with `loses_effects` first
/// keeps the old file under a new .bak name, which it returns.
std::optional<std::filesystem::path> save_tables(const doom::LevelFile& file,
                                                 const std::map<std::size_t, Blob>& tables,
                                                 const Route& route, bool loses_effects = false);

/// The files that were written besides the output.
struct SideFiles {
  std::optional<std::filesystem::path> backup;
  std::optional<std::filesystem::path> far_pairs;
};

/// Saves the levels that were built, if any, and REPORT's text as STEM.rpt beside the input. If
/// the output is the input and what may be an effect is lost unasked, first keeps the old file
/// under a new .bak name.
SideFiles save_results(const doom::LevelFile& file, std::span<const LevelResult> results,
                       const BuildSettings& settings, const Route& route);

}  // namespace sectorkit::reject
