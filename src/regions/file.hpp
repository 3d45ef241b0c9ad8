#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "levels/catalog.hpp"
#include "regions/statistics.hpp"

/// The regions file, which docs/regions.md specifies.
namespace sectorkit::regions {

inline constexpr int file_version = 1;

struct RegionsFile {
  Regions regions;
  std::string where;  ///< For messages.
  /// How many triangles the level had when the file was written, if the file says.
  std::optional<std::uint32_t> total_triangles;
};

/// Both throw InputError, which names the field at fault or the line of a slip in the JSON.
[[nodiscard]] RegionsFile parse_regions(std::string_view text, const std::string& where);
[[nodiscard]] RegionsFile load_regions(const std::filesystem::path& path);

/// Drops the levels that the file is not for. Throws InputError if that leaves none.
void keep_level_of(const RegionsFile& file, std::vector<levels::Entry>& levels);

/// Throws InputError if the file is another level's. Returns a notice if the level has changed
/// since the file was written.
[[nodiscard]] std::optional<std::string> match_level(const RegionsFile& file,
                                                     const Scenery& scenery);

/// JSON with one row of cells to a line.
[[nodiscard]] std::string to_text(const Regions& regions, const Statistics& statistics);

/// Replaces the file in one step.
void save_regions(const std::filesystem::path& path, const Regions& regions,
                  const Statistics& statistics);

}  // namespace sectorkit::regions
