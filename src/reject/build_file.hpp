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

/// Writes `file`, which was read from `input`, with these tables, keyed by level. `output` is
/// replaced in one step, and not at all if it is `input` and no table differs.
void save_tables(const doom::LevelFile& file, const std::map<std::size_t, Blob>& tables,
                 const std::filesystem::path& input, const std::filesystem::path& output);

/// The files that were written besides the output.
struct SideFiles {
  std::optional<std::filesystem::path> backup;
  std::optional<std::filesystem::path> far_pairs;
};

/// Saves the levels that were built, if any, and REPORT's text as STEM.rpt beside the input. If
/// `output` is `input` and what may be an effect is lost unasked, first keeps the old file under a
/// new .bak name.
SideFiles save_results(const doom::LevelFile& file, std::span<const LevelResult> results,
                       const BuildSettings& settings, const std::filesystem::path& input,
                       const std::filesystem::path& output);

}  // namespace sectorkit::reject
