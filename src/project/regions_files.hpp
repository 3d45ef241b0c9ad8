#pragma once

#include <filesystem>

#include "project/project.hpp"
#include "regions/file.hpp"

namespace sectorkit::project {

/// Throws as `parse_regions` does.
[[nodiscard]] regions::RegionsFile load_regions(const std::filesystem::path& path);

/// Those of `levels` that the file is for. Throws InputError if there is none.
[[nodiscard]] std::vector<std::size_t> levels_for(const regions::RegionsFile& file,
                                                  const Project& project,
                                                  std::span<const std::size_t> levels);

}  // namespace sectorkit::project
