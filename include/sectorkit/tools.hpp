#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sectorkit/convert_options.hpp"
#include "sectorkit/error.hpp"
#include "sectorkit/finding.hpp"
#include "sectorkit/node_settings.hpp"
#include "sectorkit/progress.hpp"
#include "sectorkit/settings.hpp"

/// The program's work on files. Each call throws InputError if a file cannot be read or written, or
/// the request selects no level; and Cancelled if its Progress asks for it.
namespace sectorkit::tools {

struct Request {
  ProjectSettings project;
  std::vector<std::string> levels;  ///< Names, or masks with * and ?. Without any, all levels.
  int threads = 0;  ///< 1 keeps all work on the calling thread. 0 is one for each core.
};

struct Level {
  std::string name;    ///< As in "MAP01".
  std::string format;  ///< As in "Hexen" or "Build 7".
  std::string where;   ///< As in "doom2.wad, MAP01".
};

/// The levels that a game would load.
[[nodiscard]] SECTORKIT_API std::vector<Level> list_levels(const Request& request);

struct CheckedLevel {
  Level level;
  std::vector<check::Finding> findings;  ///< Gravest first.
  std::string failure;                   ///< Why it could not be checked.
};

struct Findings {
  std::vector<CheckedLevel> levels;
  std::vector<check::Finding> in_files;  ///< What belongs to no level.
};

/// A damaged level fails alone.
[[nodiscard]] SECTORKIT_API Findings check_levels(const Request& request,
                                                  std::span<const check::Waiver> waivers = {});

struct WrittenLevel {
  Level level;
  std::vector<std::string> notices;
  std::string failure;  ///< Why it is left as it was.
};

struct WrittenTables {
  std::vector<WrittenLevel> levels;
  /// The old file, which is kept if the output is the input and may have lost an effect.
  std::optional<std::filesystem::path> backup;
};

/// Writes the one input, a WAD or a PK3, with new tables and no other change. `output` may be the
/// input. A damaged level fails alone; if all fail, nothing is written.
[[nodiscard]] SECTORKIT_API WrittenTables write_tables(const Request& request,
                                                       const std::filesystem::path& output,
                                                       bool discard_effects = false,
                                                       const Progress& progress = {});

/// The same with new nodes and blockmaps too.
[[nodiscard]] SECTORKIT_API WrittenTables write_levels(const Request& request,
                                                       const std::filesystem::path& output,
                                                       const NodeSettings& nodes = {},
                                                       bool discard_effects = false,
                                                       const Progress& progress = {});

struct ConvertedLevel {
  Level level;
  std::filesystem::path output;
  std::vector<std::string> notices;
  /// Whether it passes the range of the format's games. Centring and scaling it mend that.
  bool is_out_of_range = false;
};

struct Conversion {
  std::vector<ConvertedLevel> levels;
  std::vector<std::string> notices;  ///< Those that concern no single level.
};

/// Writes one file for each level into `folder`. If any level is damaged, nothing is written.
[[nodiscard]] SECTORKIT_API Conversion convert_levels(const Request& request,
                                                      const std::filesystem::path& folder,
                                                      const convert::Options& options = {},
                                                      const Progress& progress = {});

/// What is left open is as in the `regions` command.
struct RegionSettings {
  std::optional<std::string> layout;  ///< "sight", "single", "blocks" or "areas".
  std::optional<int> count;           ///< The most to make, from 1 to 32.
  std::optional<int> cell_size;       ///< Map units.
  std::optional<double> margin;       ///< Map units by which the camera may trail, in "sight".
  std::optional<double> distance;     ///< Cells within which regions draw each other, in the rest.
};

/// The text of a regions file. The request must select one level.
[[nodiscard]] SECTORKIT_API std::string make_regions(const Request& request,
                                                     const RegionSettings& settings = {},
                                                     const Progress& progress = {});

}  // namespace sectorkit::tools
