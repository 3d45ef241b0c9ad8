#pragma once

#include <filesystem>

#include "project/open_level.hpp"
#include "regions/file.hpp"

namespace sectorkit::project {

/// Throws as `parse_regions` does.
[[nodiscard]] regions::RegionsFile load_regions(const std::filesystem::path& path);

/// Those of `levels` that the file is for. Throws InputError if there is none.
[[nodiscard]] std::vector<std::size_t> levels_for(const regions::RegionsFile& file,
                                                  const Project& project,
                                                  std::span<const std::size_t> levels);

/// What is wrong with the file, which must be for this level.
[[nodiscard]] std::vector<check::Finding> check_regions(const regions::RegionsFile& file,
                                                        const OpenLevel& level);

}  // namespace sectorkit::project
