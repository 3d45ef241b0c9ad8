#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "regions/statistics.hpp"

/// The regions file, which docs/converting/regions.md specifies.
namespace sectorkit::regions {

inline constexpr int file_version = 1;

struct RegionsFile {
  Regions regions;
  std::string where;  ///< For messages.
  /// How many triangles the level had when the file was written, if the file says.
  std::optional<std::uint32_t> total_triangles;

  [[nodiscard]] bool is_for(const std::string& level) const;
  /// Throws the InputError for a file that is not.
  [[noreturn]] void fail_other_level() const;
};

/// Throws InputError, which names the field at fault or the line of a slip in the JSON.
[[nodiscard]] RegionsFile parse_regions(std::string_view text, const std::string& where);

/// Throws InputError if the file is another level's. Returns a notice if the level has changed
/// since the file was written.
[[nodiscard]] std::optional<std::string> match_level(const RegionsFile& file,
                                                     const MeshedLevel& meshed);

/// JSON with one row of cells to a line.
[[nodiscard]] std::string to_text(const Regions& regions, const Statistics& statistics);

}  // namespace sectorkit::regions
